// What nvcc would keep in one thread's registers. The checked pass is not optimised, so it makes
// accesses that a GPU never would: a second load of the same element, or a store that is
// overwritten.
#ifndef EMU_LANE_H
#define EMU_LANE_H

#include "check/access.h"
#include "memory/regions.h"

enum { KNOWN_VALUES = 24, ALIAS_CLASSES = 16, VISIT_SLOTS = 64 };

// Memory that the compiler cannot tell apart. A store there may change what any load has read.
typedef struct AliasClass {
    uint32_t loads, stores; // counted only where they might have been to anywhere in the class
    uintptr_t latest;
} AliasClass;

typedef struct Known {
    uintptr_t address;
    uint32_t bytes, loads, stores, used_at;
    bool is_stored;
    uint8_t rolled_loops;
} Known;

typedef struct Lane {
    AliasClass classes[ALIAS_CLASSES];
    Known known[KNOWN_VALUES];
    uint32_t known_count, clock, forgettings;
    int common_load, common_store; // names for the next of each, which both arms of an `if` share
    uint8_t rolled_loops;
    unsigned requests_opened; // since it last let the others catch up
    struct Visit {
        uint64_t key, count;
    } visits[VISIT_SLOTS];
} Lane;

typedef struct Verdict {
    bool is_needless;
    uint64_t stretch; // two accesses of one kind can be merged only if this is the same
} Verdict;

Verdict lane_judge(Lane *lane, const Region *region, bool has_restrict, uintptr_t address,
                   size_t bytes, AccessKind kind);

// A loop that stays a loop cannot leave each turn's values in registers.
void lane_leave_loop(Lane *lane, uint8_t rolled_loops_left);

// At a barrier, a fence or a warp operation.
void lane_forget(Lane *lane);

#endif
