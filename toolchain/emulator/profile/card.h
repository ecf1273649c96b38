// The GPU that times are estimated for. docs/profile.md describes a card's file.
#ifndef EMU_CARD_H
#define EMU_CARD_H

#include "support/hardware.h"

// clang-format off
#define CARD_FIGURES(X) \
    X(multiprocessors) X(clock_mhz) X(resident_warps) X(resident_blocks) X(shared_kib) X(l2_mib) \
    X(launch_us) X(block_ns) X(memory_gbs) X(l2_gbs) X(same_atomic_ns) X(spread_atomic_ns) \
    X(memory_latency_ns) X(l2_latency_ns) X(float_tflops) X(double_tflops) X(special_tops) \
    X(tensor_tflops) X(copy_us) X(pinned_gbs) X(pageable_gbs)
// clang-format on

typedef struct Card {
    const char *name; // as the user gave it
    char title[128];
    bool is_measured;
#define X(figure) double figure;
    CARD_FIGURES(X)
#undef X
} Card;
extern Card card;

// Reads the card that the settings name, or ends the program with a message.
void card_load(void);

// Its title, which also says if its figures were not measured.
Phrase card_text(void);

// How many such blocks one of its multiprocessors holds.
Residency card_residency(unsigned threads, size_t shared_bytes, unsigned registers);

#endif
