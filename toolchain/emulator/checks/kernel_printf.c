// Reports a kernel's printf whose format a GPU reads differently, or whose output is never shown.
#include <string.h>

#include "device/builtins/print_buffer.h"
#include "events/finding.h"
#include "events/listener.h"

enum { MOST_ARGUMENTS = 32 };

// A GPU packs the arguments, so one of the wrong width shifts all that follow. Returns the fix.
static const char *fault_in(const char *length, char conversion, const char *kinds) {
    if (!*kinds) return "Give it one argument for each conversion.";
    const bool wants_real = strchr("aAeEfFgG", conversion), is_last = !kinds[1];
    if (wants_real != (*kinds == 'f')) return "Use %f for a float or a double, and %d for an int.";
    if (strchr("zjt", *length) || strncmp(length, "hh", 2) == 0)
        return is_last && *length == 'z' ? NULL
                                         : "A GPU knows only the lengths h, l and ll. Cast a "
                                           "size_t to unsigned long long, and use %llu.";
    const bool wants_wide = *length == 'l' || strchr("sp", conversion);
    if (wants_real || wants_wide == (*kinds == 'l') || (!wants_wide && is_last)) return NULL;
    return "Use %lld or %llu for a 64-bit integer, %p for a pointer, and %d or %u for a 32-bit "
           "integer.";
}

static void check_format(const char *kinds, const char *format, const void *code) {
    const char *fix =
        strlen(kinds) > MOST_ARGUMENTS ? "A GPU takes at most 32 arguments. Use two calls." : NULL;
    const char *start = format, *at = format;
    while (!fix && (start = strchr(at, '%'))) {
        const char *length = start + 1 + strspn(start + 1, "-+ #0123456789.*"),
                   *conversion = length + strspn(length, "hlzjtL");
        at = conversion + (*conversion != '\0');
        if (*conversion == '%' || !*conversion) continue;
        const char *star = memchr(start, '*', (size_t)(length - start));
        if (star && *kinds) kinds++;
        fix = star && length[-1] == '*' && length[-2] == '.'
                  ? "A GPU does not take a precision from an argument. Write it in the format."
                  : fault_in(length, *conversion, kinds);
        if (*kinds) kinds++;
    }
    if (!fix || !finding_begin(WARNING, "printf prints something else on a GPU", at_code(code)))
        return;
    if (at > start) finding_say("The trouble is at %.*s.", (int)(at - start), start);
    finding_end(fix);
}

static void report_lost(const Output *output) {
    if (!finding_begin(WARNING, "a kernel's printf output is lost", at_site(output->launch)))
        return;
    finding_say("Kernel %s printed, but the program ended without waiting for it. A GPU shows "
                "nothing of that, and so neither does the emulator.",
                output->kernel);
    finding_end("Call cudaDeviceSynchronize() after the launch.");
}

static void report_all_lost(void) {
    print_for_each_held(report_lost);
}

LISTENER(.kernel_printing = check_format, .program_ending = report_all_lost);
