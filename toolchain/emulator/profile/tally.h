// Adds up the requests of each instruction of each kernel.
#ifndef EMU_TALLY_H
#define EMU_TALLY_H

#include "demand.h"
#include "device/threads/call_stack.h"

enum { SITE_CALLS = 4 };

// A request to draw: the most wasteful of its instruction. Addresses count from its array's start.
typedef struct WorstRequest {
    Request request;
    uint64_t waste;
    EmuType element;
    char array[48];     // its name in the kernel, if that is known
    uint32_t row_bytes; // of a __shared__ array with rows
} WorstRequest;

// One instruction, as reached by one chain of calls.
typedef struct Site {
    const void *calls[SITE_CALLS]; // its own address, and then its callers', for a library's code
    EmuSite line;                  // set at once only for a barrier
    Counts counts, in_last_launch;
    WorstRequest worst;

    // The counts of the running launch. nvcc removes a load that is needless every time, or in
    // every iteration but the first. A load that is needless only by chance stays, and counts.
    Counts needed, needless;
    bool is_chance;
    uintptr_t lowest, end; // of the addresses that it loads

    // Of its lanes' loads in the kernel's first block: how many, and how many were of an address
    // that it had loaded before.
    uint64_t early_loads, early_repeats;
} Site;

typedef struct Shape {
    dim3 grid, block;
    size_t shared_bytes;
    uint64_t launches;
} Shape;

typedef struct KernelTally {
    const EmuKernel *kernel;
    uint64_t launches;
    bool sampled, has_findings;
    Estimate estimate, of_last_launch;
    Map by_key;
    ARRAY_OF(Site *) sites;
    ARRAY_OF(Shape) shapes;
} KernelTally;

// The launches of one step of an example.
typedef struct StepTally {
    const char *name;
    bool sampled, has_findings;
    uint64_t threads;
    Estimate estimate;
    double us_with_copies; // 0, unless the step goes from host memory to host memory
    Counts counts;
} StepTally;

typedef struct Tallies {
    ARRAY_OF(KernelTally *) kernels;
    ARRAY_OF(StepTally) steps;
} Tallies;
extern Tallies tallies;

// A request on its way through merge.h to the tally.
typedef struct MergedRequest {
    Site *site;
    Circumstances how;
    uint64_t stretch; // see registers.h
    bool is_needless, is_repeated_store, in_first_iteration;
    Request request;
} MergedRequest;

// How many blocks the running one stands for. 0 if it is not counted.
extern uint64_t tally_weight;

void tally_begin_step(const char *name); // of an example, or null
void tally_begin_launch(const Grid *grid);
void tally_abandon_launch(void); // which has met a mistake
void tally_end_block(void);
void tally_end_launch(bool sampled);

// Ends a launch that did not run, with the counts of its kernel's last.
void tally_repeat_launch(void);

// The estimated time of all launches so far.
extern double tally_total_us;

void tally_set_step_time(double us_with_copies);
Site *tally_site(uint64_t key, const void *code, const CallStack *stack);
void tally_add(const MergedRequest *merged);
void tally_barrier(EmuSite barrier, uint64_t weight);

#endif
