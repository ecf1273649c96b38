// The tallies, grouped by source line, for any of the three reports.
#ifndef EMU_SUMMARY_H
#define EMU_SUMMARY_H

#include "support/hardware.h"
#include "tally.h"

typedef struct Line {
    EmuSite site;
    Counts counts;
    WorstRequest worst_requests[ARITHMETIC]; // the worst of each kind, at its first counter
    double rereads;                          // how often it loads each element, if that is often
    const char *reread[2];                   // the names of such arrays
} Line;

// Something that a line wastes, in plain words.
typedef struct Advice {
    const Line *line;
    const WorstRequest *worst;
    uint64_t cost; // roughly, in wasted sectors, wavefronts or passes
    Phrase fault, fix;
    Demand avoidable; // what the fix would take away
    double saving;    // the share of the kernel's time that is, by estimate
    bool is_glaring;  // it takes at least 4 times the sectors or the wavefronts that it needs
    bool is_remark;   // it names no waste, so the JSON's list leaves it out
} Advice;

typedef struct Summary {
    const KernelTally *tally;
    const char *name;
    unsigned registers; // 0 without nvcc
    Counts counts;
    Line heading;            // the kernel's first line, for advice on its launch
    ARRAY_OF(Line) lines;    // in order
    ARRAY_OF(Advice) advice; // the costliest first
    size_t worth_taking;     // how many of those would save time
} Summary;

typedef ARRAY_OF(Summary) Summaries;

// Leaves out the kernels that have findings.
Summaries summarise(void);

// How a launch would sit on the card.
typedef struct Fit {
    unsigned threads, idle_lanes; // in a block, and in its last warp
    Residency residency;
    double occupancy, waves; // a wave is as many blocks as the GPU holds at once
    double h100_waves;
} Fit;
Fit summary_fit(const Summary *summary, const Shape *shape);

// A few sentences on a launch, for people.
Phrase summary_describe(const Summary *summary, const Shape *shape);
Phrase summary_ncu_command(void);

// Such as "3.1 us" or "15 ms".
Phrase time_text(double microseconds);

#endif
