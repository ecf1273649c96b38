#include "counts.h"

#include "toolchain/support/text.h"

// Counts of instructions are left out, since gcc and clang do not agree on them.
static const Count counts[] = {
    {"load_sectors", EMU_LOAD_SECTORS, EMU_COUNTS},
    {"store_sectors", EMU_STORE_SECTORS, EMU_COUNTS},
    {"wasted_sectors", EMU_WASTED_SECTORS, EMU_COUNTS},
    {"shared_loads", EMU_SHARED_LOADS, EMU_COUNTS},
    {"shared_stores", EMU_SHARED_STORES, EMU_COUNTS},
    {"bank_conflicts", EMU_WASTED_WAVEFRONTS, EMU_COUNTS},
    {"atomics", EMU_ATOMICS, EMU_COUNTS},
    {"atomic_collisions", EMU_ATOMIC_COLLISIONS, EMU_COUNTS},
    {"divergent_branches", EMU_DIVERGENT_BRANCHES, EMU_COUNTS},
    {"barriers", EMU_BARRIERS, EMU_COUNTS},
    {"active_lanes", EMU_LANE_STEPS, EMU_WARP_STEPS},
    {"matrix_instructions", EMU_MATRIX_INSTRUCTIONS, EMU_COUNTS},
    {"tensor_flops", EMU_TENSOR_FLOPS, EMU_COUNTS},
    {"bulk_copy_bytes", EMU_BULK_COPY_BYTES, EMU_COUNTS},
    {"l1_hits", EMU_L1_HITS, EMU_COUNTS},
    {"l2_hits", EMU_L2_HITS, EMU_COUNTS},
    {"memory_bytes", EMU_MEMORY_BYTES, EMU_COUNTS},
    {"same_address_atomics", EMU_SAME_ADDRESS_ATOMICS, EMU_COUNTS},
    {"launches", EMU_LAUNCHES, EMU_COUNTS},
    {"threads", EMU_THREADS, EMU_COUNTS},
    {"blocks", EMU_BLOCKS, EMU_COUNTS},
    {"block_width", EMU_BLOCK_WIDTHS, EMU_BLOCKS},
    {"block_height", EMU_BLOCK_HEIGHTS, EMU_BLOCKS},
    {"barriers_per_block", EMU_BARRIERS, EMU_BLOCKS},
    {"shared_bytes_per_thread", EMU_SHARED_BYTES, EMU_THREADS},
};

const Count *count_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (equal(counts[i].name, name)) return &counts[i];
    return NULL;
}

const char *count_names(void) {
    Text names = {0};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        TEXT_PRINT(&names, "%s%s", i ? ", " : "", counts[i].name);
    return names.bytes;
}
