#include "block.h"

#include <string.h>

_Thread_local EmuCursor emu_cursor;
_Thread_local Block *emu_block;

uint3 block_unflatten(uint64_t number, dim3 shape) {
    return make_uint3((unsigned)(number % shape.x), (unsigned)(number / shape.x % shape.y),
                      (unsigned)(number / shape.x / shape.y));
}

uint3 block_index_of(uint64_t number, const Grid *grid) {
    const dim3 all = grid->launch.grid, each = grid->cluster;
    const uint3 cluster = block_unflatten(number / volume(each),
                                          (dim3){all.x / each.x, all.y / each.y, all.z / each.z}),
                within = block_unflatten(number % volume(each), each);
    return make_uint3(cluster.x * each.x + within.x, cluster.y * each.y + within.y,
                      cluster.z * each.z + within.z);
}

uint64_t block_number(void) {
    return ((uint64_t)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

bool block_same_site(EmuSite a, EmuSite b) {
    return a.line == b.line && (a.file == b.file || strcmp(a.file, b.file) == 0);
}
