// PTX's 32-bit addresses of shared memory. An array gets its own range when it is first asked for
// one. That range is the same in each block of a cluster, and has unused addresses after it.
#include "device/memory/region_table.h"
#include "device/threads/block.h"
#include "events/finding.h"
#include "events/source_line.h"

enum { GAP_BYTES = 256, SMALL_ALIGNMENT = 128 };

static SharedWindow *window_of(Cluster *cluster, const EmuSharedArray *array) {
    unsigned start = RESERVED_SHARED_BYTES;
    FOR_EACH (window, cluster->windows) {
        if (window->array == array) return window;
        start = window->end + GAP_BYTES;
    }
    const size_t bytes = array ? array->bytes : emu_block->grid->launch.shared_bytes;
    start = (unsigned)round_up(start, bytes > SMALL_ALIGNMENT ? SHARED_ALIGNMENT : SMALL_ALIGNMENT);
    SharedWindow *window = APPEND(cluster->windows);
    *window = (SharedWindow){array, start, start + (unsigned)bytes, {0}};
    return window;
}

// For a pointer to some other memory, the address is one that nothing has.
unsigned emu_shared_address(const void *pointer) {
    Cluster *cluster = emu_block->cluster;
    FOR_EACH (window, cluster->windows) {
        const char *base = window->bases[emu_block->rank];
        if (base && is_within(pointer, base, window->end - window->start))
            return emu_block->rank << RANK_SHIFT |
                   (window->start + (unsigned)((const char *)pointer - base));
    }
    const EmuSharedArray *array = NULL, *other;
    unsigned rank = emu_block->rank;
    const Region *region = shared_region_near(emu_block->shared, pointer, &array);
    for (unsigned peer = 0; peer < cluster->size; peer++) {
        const Region *peers = shared_region_near(cluster->blocks[peer]->shared, pointer, &other);
        if (peers && region_holds(peers, pointer, 1)) region = peers, array = other, rank = peer;
    }
    if (!region) return 0;
    SharedWindow *window = window_of(cluster, array);
    window->bases[rank] = region->base;
    return (rank << RANK_SHIFT) + window->start + (unsigned)((const char *)pointer - region->base);
}

static _Noreturn void diagnose_address(unsigned address) {
    const unsigned rank = address >> RANK_SHIFT, size = emu_block->cluster->size;
    finding_begin(FATAL, "out of bounds in shared memory", at_code(source_line_nearest_call()));
    if (rank >= size && rank < MOST_CLUSTER_BLOCKS) {
        finding_say("The address is in block %u of the cluster, which has %u.", rank, size);
        finding_end_fatal("Check the rank, and the cluster's size in the launch.");
    }
    finding_say("0x%x is not an address in any __shared__ array.", address);
    finding_end_fatal("Get the address from __cvta_generic_to_shared, and add bytes to it.");
}

// An address a little outside an array still counts as that array's, so the checks can name it.
void *emu_shared_pointer(unsigned address) {
    Cluster *cluster = emu_block->cluster;
    const unsigned rank = address >> RANK_SHIFT, offset = address % (1 << RANK_SHIFT);
    for (size_t i = cluster->windows.count; i-- > 0 && rank < cluster->size;) {
        SharedWindow *window = &cluster->windows.items[i];
        if (offset + GAP_BYTES / 2 < window->start) continue;
        if (offset >= window->end + (emu_block->is_instrumented ? h100.shared_bytes : GAP_BYTES))
            break;
        if (!window->bases[rank])
            window->bases[rank] =
                shared_region_of(cluster->blocks[rank]->shared, window->array)->base;
        return window->bases[rank] + (int)(offset - window->start);
    }
    diagnose_address(address);
}
