#include "finding.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "check/undefined_lanes.h"
#include "runtime/print.h"
#include "source_line.h"
#include "threads/block.h"
#include "witness/account.h"

// Past this many, the rest are mostly the first one's consequences.
enum { MOST_SHOWN = 20 };

// Faults whose names start alike are one family, such as the overruns.
enum { FAMILY_LETTERS = 7 };

unsigned long finding_count_in_kernels;

static pthread_mutex_t speaker = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static Map seen;
static struct {
    Severity severity;
    const char *fault;
} current;
static unsigned shown, errors;

Phrase place_text(Place place) {
    if (place.site.file) return phrase("%s:%d", place.site.file, place.site.line);
    const EmuSite site = source_line_of_call(place.code);
    if (site.file) return phrase("%s:%d", site.file, site.line);
    if (!emu_block) return phrase("(line unknown)");
    const EmuSite start = emu_block->grid->kernel->site;
    return phrase("%s:%d (where the kernel starts)", start.file, start.line);
}

Phrase index_text(uint3 index) {
    return phrase("(%u,%u,%u)", index.x, index.y, index.z);
}

static void take_the_floor(void) {
    pthread_mutex_lock(&speaker);
    if (ftrylockfile(stdout) != 0) return; // a crashed thread may hold it for ever
    fflush(stdout);
    funlockfile(stdout);
}

static bool is_new(uint64_t key) {
    void **slot = map_slot(&seen, key | 1);
    const bool fresh = !*slot;
    *slot = &seen;
    return fresh;
}

// One overrun may show both as an index and as an address, so within a kernel a family counts as
// one.
static bool is_new_line(const char *fault, Place place) {
    const uint64_t line = hash_text(0, place_text(place).text),
                   kernel = emu_block ? (uintptr_t)emu_block->grid->kernel : 0;
    const bool is_new_family =
        is_new(hash_text(hash_mix(line, kernel), phrase("%.*s", FAMILY_LETTERS, fault).text) + 2);
    return is_new(hash_text(line, fault)) && (is_new_family || !kernel);
}

// By address first, which is quick: one mistake may be made millions of times.
static bool deserves_showing(Severity severity, const char *fault, Place place) {
    if (severity == FATAL) return true;
    const uint64_t address =
        hash_mix((uintptr_t)place.site.file + place.site.line, (uintptr_t)place.code);
    if (!is_new(hash_mix(address, (uintptr_t)fault)) || shown > MOST_SHOWN ||
        !is_new_line(fault, place))
        return false;
    if (++shown > MOST_SHOWN) tell("there are more findings. Mend these first.");
    return shown <= MOST_SHOWN;
}

bool finding_begin_in(Severity severity, const char *fault, Place place, uint3 thread) {
    if (emu_block) undefined_lanes_end_trial_if_any();
    const bool is_error =
        severity == FATAL ||
        (severity == WARNING && (emu_settings.is_example || emu_settings.checks == EMU_ALL_CHECKS));
    pthread_mutex_lock(&speaker);
    errors += is_error;
    finding_count_in_kernels += emu_block && severity != NOTE;
    const bool show = deserves_showing(severity, fault, place);
    if (show) take_the_floor();
    pthread_mutex_unlock(&speaker);
    if (!show) return false;

    current.fault = fault;
    current.severity = is_error && emu_settings.is_example ? FATAL : severity;
    if (is_error && account_is_open())
        account_add_error(phrase("%s: error: %s", place_text(place).text, fault).text);
    if (current.severity == FATAL) print_flush_all();
    fprintf(stderr, "%s: %s: %s\n", place_text(place).text,
            is_error              ? "error"
            : severity == WARNING ? "warning"
                                  : "note",
            fault);
    if (emu_block)
        finding_say("in kernel %s, block %s, thread %s", emu_block->grid->kernel->name,
                    index_text(blockIdx).text, index_text(thread).text);
    return true;
}

bool finding_begin(Severity severity, const char *fault, Place place) {
    return finding_begin_in(severity, fault, place, threadIdx);
}

static void write_line(const char *start, const char *format, va_list arguments) {
    fputs(start, stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

#define WRITE_LINE(start, format)                                                                  \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    write_line(start, format, arguments);                                                          \
    va_end(arguments)

void finding_say(const char *format, ...) {
    WRITE_LINE("  ", format);
}

bool finding_is_first_at(Place place) {
    pthread_mutex_lock(&speaker);
    const bool first = is_new_line("", place);
    pthread_mutex_unlock(&speaker);
    return first;
}

void finding_covers(Place place) {
    is_new_line(current.fault, place);
}

// Other workers are still running, so the program's exit handlers must not.
void finding_end_fatal(const char *advice) {
    finding_say("%s", advice);
    quick_exit(EXIT_FAILURE);
}

void finding_end(const char *advice) {
    if (current.severity == FATAL) finding_end_fatal(advice);
    finding_say("%s", advice);
    pthread_mutex_unlock(&speaker);
}

bool finding_has_errors(void) {
    return errors > 0;
}

void tell(const char *format, ...) {
    take_the_floor();
    WRITE_LINE(phrase("%s: ", program_invocation_short_name).text, format);
    pthread_mutex_unlock(&speaker);
}

void give_up(const char *format, ...) {
    take_the_floor();
    WRITE_LINE("error: ", format);
    quick_exit(EXIT_FAILURE);
}

void refuse_usage(const char *format, ...) {
    take_the_floor();
    WRITE_LINE("error: ", format);
    quick_exit(2);
}
