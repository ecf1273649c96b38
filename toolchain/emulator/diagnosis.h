// Tells the learner what went wrong and where, then ends the program with status 1.
#ifndef EMU_DIAGNOSIS_H
#define EMU_DIAGNOSIS_H

#include <emu/core.h>

#include "regions.h"

#define EMU_PRINTF __attribute__((format(printf, 1, 2)))

typedef struct Phrase {
    char text[1024];
} Phrase;

Phrase diagnosis_site(EmuSite site);
Phrase diagnosis_code(const void *return_address);
Phrase diagnosis_index(uint3 index);
Phrase diagnosis_region(const Region *region);

// A diagnosis is one `begin`, any number of `say` and one `end`. Only one thread gets to make one.
// `thread` is ignored outside a kernel.
void diagnosis_begin(const char *fault, const char *place, uint3 thread);
EMU_PRINTF void diagnosis_say(const char *format, ...);
_Noreturn void diagnosis_end(const char *advice);

EMU_PRINTF _Noreturn void diagnose_host(const char *format, ...);
_Noreturn void diagnose_usage(const char *setting, const char *value, const char *accepted);

#endif
