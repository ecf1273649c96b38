#include "hardware.h"

enum { SHARED_GRAIN = 128, REGISTER_GRAIN = 256, QUARTERS = 4 };

Hardware emulated_device = {8, 164 << 10, 8};

void emu_present_hopper(void) {
    emulated_device = (Hardware){MOST_CLUSTER_BLOCKS, h100.shared_bytes, h100.major};
}

static void limit(Residency *residency, size_t blocks, const char *by) {
    if (blocks < residency->blocks) *residency = (Residency){(unsigned)blocks, by};
}

Residency hardware_residency(Hardware hardware, unsigned threads, size_t shared_bytes,
                             unsigned registers) {
    const unsigned warps = (threads + WARP_SIZE - 1) / WARP_SIZE;
    Residency residency = {threads > MAX_BLOCK_THREADS ? 0 : MULTIPROCESSOR_WARPS / warps,
                           "the block's size"};
    limit(&residency, MULTIPROCESSOR_BLOCKS, "the number of blocks");
    limit(&residency,
          hardware.shared_bytes / round_up(shared_bytes + RESERVED_SHARED_BYTES, SHARED_GRAIN),
          "shared memory");
    if (registers) { // each quarter of a multiprocessor has its own, and holds whole warps
        const size_t warps_in_quarter = MULTIPROCESSOR_REGISTERS / QUARTERS /
                                        round_up((size_t)registers * WARP_SIZE, REGISTER_GRAIN);
        limit(&residency, QUARTERS * warps_in_quarter / warps, "registers");
    }
    return residency;
}
