// A finding is a message about a mistake: its line, what happened, and the fix.
//
//   if (!finding_begin(WARNING, "use after free", at_code(code))) return;
//   finding_say("It reads %zu bytes.", bytes);
//   finding_end("Free memory after its last use.");
#ifndef EMU_FINDING_H
#define EMU_FINDING_H

#include "support/base.h"

struct Region;

typedef enum Severity {
    NOTE,
    WARNING, // a GPU would carry on. Under --sanitize it is an error
    FATAL,   // a GPU would stop or hang, and so the program ends with status 1
} Severity;

// A line of the program, given either directly or by a return address in its code.
typedef struct Place {
    EmuSite site;
    const void *code;
} Place;

static inline Place at_code(const void *return_address) {
    return (Place){.code = return_address};
}

static inline Place at_site(EmuSite site) {
    return (Place){.site = site};
}

Phrase place_text(Place place);
Phrase index_text(uint3 index);

// Returns false if that line has already had such a finding, and then the caller must say nothing.
// It never returns false for FATAL. `fault` must be a string literal. In a kernel, the finding
// names the running thread, or the one that finding_begin_in is given.
bool finding_begin(Severity severity, const char *fault, Place place);
bool finding_begin_in(Severity severity, const char *fault, Place place, uint3 thread);

// For a finding that is held back until more is known, and so outlives its thread.
typedef struct Culprit {
    const EmuKernel *kernel;
    uint3 block, thread;
} Culprit;
Culprit culprit_here(void);
bool finding_begin_for(Severity severity, const char *fault, Place place, Culprit culprit);

// All that is known of a finding, once it has been said.
typedef struct Finding {
    Place place;
    Culprit culprit, other; // the second is the other thread of a race. Each may have no kernel
    const struct Region *region;
    ptrdiff_t offset; // of the byte that it is about, if it has a region
    char text[2048];
} Finding;

void finding_is_about(const struct Region *region, ptrdiff_t offset);
void finding_involves(uint3 block, uint3 thread);

PRINTF_LIKE(1) void finding_say(const char *format, ...);
void finding_end(const char *advice);
_Noreturn void finding_end_fatal(const char *advice);

// True only the first time for a line. For a message that is not a finding.
bool finding_is_first_at(Place place);

// Stops the finding in progress from being reported again at this other line.
void finding_covers(Place place);

// Whether a NOCHECK comment on that line accepts this fault. finding_begin asks by itself.
bool is_accepted(const char *fault, Place place);

bool finding_has_errors(void);

// For a failure that is no finding, such as a report that cannot be saved. The exit status
// becomes 1.
void finding_fail_run(void);
bool finding_run_has_failed(void);

// How many errors kernels have had so far, repeats included.
unsigned long finding_count_in_kernels(void);

// A finding within a kernel of Thrust's or CUB's names the host's call that launched it.
bool kernel_is_librarys(const EmuKernel *kernel);
void finding_note_launch(const EmuKernel *kernel);

// The kernel that this thread is running, which its findings name. Null outside a kernel.
void finding_set_kernel(const EmuKernel *kernel);

#endif
