// Tells the learner what is wrong, where, and how to mend it.
#ifndef EMU_FINDING_H
#define EMU_FINDING_H

#include "base.h"

typedef enum Severity {
    NOTE,
    WARNING, // a GPU would carry on. Under --sanitize it is an error
    FATAL,   // a GPU would stop or hang, and so the program ends with status 1
} Severity;

// A line of the program: as it is, or else by a return address into its code.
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

// A finding is one `begin`, any number of `say` and one `end`. `begin` returns false, and then the
// rest must be left out, if that line has had such a finding. It never does so for FATAL.
// `fault` is a literal. Within a kernel, the finding names the running thread, or this one.
bool finding_begin(Severity severity, const char *fault, Place place);
bool finding_begin_in(Severity severity, const char *fault, Place place, uint3 thread);
PRINTF_LIKE(1) void finding_say(const char *format, ...);
void finding_end(const char *advice);
_Noreturn void finding_end_fatal(const char *advice);

// For a message in another form, which is also to come once for each line.
bool finding_is_first_at(Place place);

// The finding in progress covers this line too.
void finding_covers(Place place);

bool finding_has_errors(void);

// Counts the findings in kernels, the repeated ones too.
extern unsigned long finding_count_in_kernels;

// A message that is no finding, and has no line.
PRINTF_LIKE(1) void tell(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void give_up(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void refuse_usage(const char *format, ...);

#endif
