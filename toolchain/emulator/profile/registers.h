// Models which values nvcc would keep in one thread's registers.
//
// The instrumented pass is not optimised. In `b[i] = a[i] * a[i]` it loads a[i] twice, where a GPU
// loads it once. This finds such needless loads, and stores that are overwritten.
#ifndef EMU_REGISTERS_H
#define EMU_REGISTERS_H

#include "device/memory/region.h"
#include "events/access.h"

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

typedef struct Registers {
    AliasClass classes[ALIAS_CLASSES];
    Known known[KNOWN_VALUES];
    uint32_t known_count, clock, forgettings;
    int common_load, common_store; // names for the next of each, which both arms of an `if` share
    uint8_t rolled_loops;
    bool has_waited[2];       // since its last load from global memory, and from shared memory
    uint64_t last_loaded;     // which may be the next load's index or address
    unsigned requests_opened; // since it last let the others catch up
    struct Visit {
        uint64_t key, count;
    } visits[VISIT_SLOTS];
} Registers;

typedef struct AccessFate {
    bool is_needless;
    bool is_repeated_store; // which the compiler must keep, since a load may have seen the last
    bool starts_round;      // see chains.h
    uint64_t stretch;       // two accesses of one kind can be merged only if this is the same
} AccessFate;

AccessFate registers_access(Registers *registers, const Region *region, bool has_restrict,
                            uintptr_t address, size_t bytes, AccessKind kind);

// A loop that stays a loop cannot leave each iteration's values in registers.
void registers_leave_loop(Registers *registers, uint8_t rolled_loops_left);

// The thread uses what it has loaded, so its next loads cannot overlap with those.
void registers_wait(Registers *registers);

// At a barrier, a fence or a warp operation.
void registers_forget(Registers *registers);

#endif
