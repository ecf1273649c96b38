#include "cluster.h"

#include <stdlib.h>

#include "sleep.h"

void cluster_join(uint64_t block_number) {
    static Cluster *forming;
    Block *block = emu_block;
    const unsigned size = (unsigned)volume(block->grid->cluster);
    block->rank = (unsigned)(block_number % size);
    block->shared = shared_own();
    block->last_error = cudaSuccess;
    block->has_begun = block->has_finished = false;
    if (size > 1 && !forming) forming = zeroed(1, sizeof *forming);
    Cluster *cluster = block->cluster = size > 1 ? forming : &block->alone;
    cluster->size = size;
    cluster->blocks[block->rank] = block;
    cluster->windows.count = cluster->arrived = 0;
    if (block->rank == size - 1 && size > 1) forming = NULL;
    for (cluster->joined++; size > 1 && cluster->joined < size;)
        emu_block->yield_to_cluster();
}

// A block that has ended keeps its shared memory until the others have too.
void cluster_leave(void) {
    Cluster *cluster = emu_block->cluster;
    if (cluster->size == 1) return;
    emu_block->has_finished = true;
    sleep_note_progress();
    for (cluster->finished++; cluster->finished < cluster->size;)
        emu_block->yield_to_cluster();
    if (++cluster->left < cluster->size) return;
    free(cluster->windows.items);
    free(cluster);
}

EmuPlacement emu_placement(void) {
    const Grid *grid = emu_block->grid;
    const dim3 each = grid->cluster;
    return (EmuPlacement){
        .cluster = {blockIdx.x / each.x, blockIdx.y / each.y, blockIdx.z / each.z},
        .block = {blockIdx.x % each.x, blockIdx.y % each.y, blockIdx.z % each.z},
        .clusters = {gridDim.x / each.x, gridDim.y / each.y, gridDim.z / each.z},
        .blocks = {each.x, each.y, each.z},
        .rank = emu_block->rank,
        .ranks = emu_block->cluster->size,
        .multiprocessor = (unsigned)(block_number() % emulated_device.multiprocessors),
        .multiprocessors = emulated_device.multiprocessors,
        .dynamic_shared_bytes = grid->launch.shared_bytes};
}
