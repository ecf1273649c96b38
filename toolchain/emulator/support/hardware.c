#include "hardware.h"

enum { REGISTER_GRAIN = 256, QUARTERS = 4 };

// From the CUDA Programming Guide's table of compute capabilities. The counts of multiprocessors
// are ours, and small, since some programs launch a few blocks for each.
static const Hardware devices[] = {
    {75, 8, 32, 16, 64 << 10},    {80, 8, 64, 32, 164 << 10},   {86, 8, 48, 16, 100 << 10},
    {87, 8, 48, 16, 164 << 10},   {88, 8, 48, 16, 100 << 10},   {89, 8, 48, 24, 100 << 10},
    {90, 16, 64, 32, 228 << 10},  {100, 16, 64, 32, 228 << 10}, {101, 16, 48, 24, 228 << 10},
    {103, 16, 64, 32, 228 << 10}, {110, 16, 48, 24, 228 << 10}, {120, 16, 48, 24, 100 << 10},
};

Hardware emulated_device = {80, 8, 64, 32, 164 << 10};

static unsigned multiprocessors_of_card;

// If a program's sources name several, the newest can run them all.
void emu_present_device(int compute_capability) {
    static int newest;
    newest = GREATER(newest, compute_capability);
    for (size_t i = 0; i < COUNT_OF(devices) && devices[i].capability <= newest; i++)
        emulated_device = devices[i];
    emulated_device.capability = newest;
    if (multiprocessors_of_card) emulated_device.multiprocessors = multiprocessors_of_card;
}

void hardware_take_multiprocessors(unsigned count) {
    emulated_device.multiprocessors = multiprocessors_of_card = count;
}

static void limit(Residency *residency, size_t blocks, const char *by) {
    if (blocks < residency->blocks) *residency = (Residency){(unsigned)blocks, by};
}

// Each quarter of a multiprocessor has its own, and holds whole warps.
unsigned hardware_warps_with(unsigned registers) {
    return QUARTERS * (MULTIPROCESSOR_REGISTERS / QUARTERS /
                       (unsigned)round_up((size_t)registers * WARP_SIZE, REGISTER_GRAIN));
}

Residency hardware_residency(Hardware hardware, unsigned threads, size_t shared_bytes,
                             unsigned registers) {
    const unsigned warps = (threads + WARP_SIZE - 1) / WARP_SIZE;
    const size_t taken = round_up(shared_bytes + reserved_shared_bytes(hardware),
                                  hardware.capability < 80 ? 256 : 128);
    Residency residency = {threads > MAX_BLOCK_THREADS ? 0 : hardware.warps / warps,
                           "the block's size"};
    limit(&residency, hardware.blocks, "the number of blocks");
    if (taken) limit(&residency, hardware.shared_bytes / taken, "shared memory");
    if (registers) limit(&residency, hardware_warps_with(registers) / warps, "registers");
    return residency;
}
