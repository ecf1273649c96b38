// A counter that is a function of one warp's request. Each has a file in counters/:
//
//   static uint64_t count(const Request *request) { return request->bytes == 16; }
//   COUNTER(.key = "wide_requests", .label = "wide accesses", .unit = "requests", .count = count);
//
// It is summed for each line, kernel and step, and appears in every form of the report.
#ifndef EMU_COUNTER_H
#define EMU_COUNTER_H

#include "reports/counts.h"

typedef struct RequestCounter {
    const char *key;          // in the JSON
    const char *label, *unit; // before and after the number, for people
    uint64_t (*count)(const Request *request);
} RequestCounter;

#define COUNTER(...)                                                                               \
    __attribute__((section("emu_counters"), used)) static const RequestCounter *registered =       \
        &(const RequestCounter) {                                                                  \
        __VA_ARGS__                                                                                \
    }

// The linker defines these around the section that COUNTER fills.
extern const RequestCounter *__start_emu_counters[], *__stop_emu_counters[];

// The one whose sum is at Counts.of[FIRST_REGISTERED + i], or null past the last.
static inline const RequestCounter *counter_at(size_t i) {
    if ((uintptr_t)&__start_emu_counters[i] >= (uintptr_t)__stop_emu_counters) return NULL;
    if (FIRST_REGISTERED + i >= COUNTERS)
        give_up("the profile has too many counters. Raise COUNTERS.");
    return __start_emu_counters[i];
}

#endif
