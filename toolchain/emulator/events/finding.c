#include "finding.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "accepted_lines.h"
#include "listener.h"
#include "source_line.h"

// Past this many, the rest are mostly the first one's consequences.
enum { MOST_SHOWN = 20 };

// Faults whose names start alike are one family, such as the overruns.
enum { FAMILY_LETTERS = 7 };

static _Thread_local const EmuKernel *running_kernel;
static unsigned long count_in_kernels;
static Map seen;
static struct {
    Severity severity;
    const char *fault;
    Finding whole;
} current;
static unsigned shown, errors;
static bool run_has_failed;

// The host's calls that led to the latest launch of a library's kernel.
static Backtrace library_call;

bool kernel_is_librarys(const EmuKernel *kernel) {
    return strstr(kernel->site.file, "/cub/") || strstr(kernel->site.file, "/thrust/");
}

void finding_note_launch(const EmuKernel *kernel) {
    if (is_observed() && kernel_is_librarys(kernel)) library_call = backtrace_here();
}

Phrase place_text(Place place) {
    if (place.site.file) return phrase("%s:%d", place.site.file, place.site.line);
    const EmuSite site = source_line_of_call(place.code);
    if (site.file) return phrase("%s:%d", site.file, site.line);
    if (!running_kernel) return phrase("(line unknown)");
    EmuSite start = running_kernel->site;
    if (kernel_is_librarys(running_kernel) && source_lines_of_backtrace(&library_call, &start, 1))
        return phrase("%s:%d", start.file, start.line);
    return phrase("%s:%d (where the kernel starts)", start.file, start.line);
}

Phrase index_text(uint3 index) {
    return phrase("(%u,%u,%u)", index.x, index.y, index.z);
}

static bool is_new(uint64_t key) {
    void **slot = map_slot(&seen, key | 1);
    const bool fresh = !*slot;
    *slot = &seen;
    return fresh;
}

// One overrun can be found twice, by its index and by its address. So within a kernel, a line gets
// only one finding from each family.
static bool is_new_line(const char *fault, Place place, const EmuKernel *within) {
    const uint64_t line = hash_text(0, place_text(place).text), kernel = (uintptr_t)within;
    const bool is_new_family =
        is_new(hash_text(hash_mix(line, kernel), phrase("%.*s", FAMILY_LETTERS, fault).text) + 2);
    return is_new(hash_text(line, fault)) && (is_new_family || !kernel);
}

// By address first, which is quick: one mistake may be made millions of times.
static bool deserves_showing(Severity severity, const char *fault, Place place,
                             const EmuKernel *within) {
    if (severity == FATAL) return true;
    const uint64_t address =
        hash_mix((uintptr_t)place.site.file + place.site.line, (uintptr_t)place.code);
    if (!is_new(hash_mix(address, (uintptr_t)fault)) || shown > MOST_SHOWN ||
        !is_new_line(fault, place, within))
        return false;
    if (++shown > MOST_SHOWN) tell("there are more findings. Mend these first.");
    return shown <= MOST_SHOWN;
}

bool is_accepted(const char *fault, Place place) {
    return accepted_lines_exist() && accepted_lines_have(place_text(place).text, fault);
}

Culprit culprit_here(void) {
    return (Culprit){running_kernel, blockIdx, threadIdx};
}

bool finding_begin_for(Severity severity, const char *fault, Place place, Culprit culprit) {
    ANNOUNCE(finding_raised, severity == WARNING);
    if (severity != FATAL && is_accepted(fault, place)) return false;
    const bool is_error =
        severity == FATAL ||
        (severity == WARNING && (emu_settings.is_example || emu_settings.checks == EMU_ALL_CHECKS));
    messages_lock();
    errors += is_error;
    count_in_kernels += culprit.kernel && is_error;
    const bool show = deserves_showing(severity, fault, place, culprit.kernel);
    if (show) messages_begin();
    messages_unlock();
    if (!show) return false;

    current.fault = fault;
    // A drawing needs the rest of the launch, and so the example stops after that.
    current.severity = is_error && emu_settings.is_example && !(emu_settings.draw && culprit.kernel)
                           ? FATAL
                           : severity;
    const char *kind = is_error ? "error" : severity == WARNING ? "warning" : "note";
    ANNOUNCE(finding_reported, phrase("%s: %s: %s", place_text(place).text, kind, fault).text,
             is_error);
    if (current.severity == FATAL) ANNOUNCE(program_aborting);
    current.whole = (Finding){.place = place, .culprit = culprit};
    snprintf(current.whole.text, sizeof current.whole.text, "%s: %s: %s", place_text(place).text,
             kind, fault);
    fprintf(stderr, "%s\n", current.whole.text);
    if (culprit.kernel)
        finding_say("in kernel %s, block %s, thread %s", culprit.kernel->name,
                    index_text(culprit.block).text, index_text(culprit.thread).text);
    return true;
}

bool finding_begin_in(Severity severity, const char *fault, Place place, uint3 thread) {
    return finding_begin_for(severity, fault, place, (Culprit){running_kernel, blockIdx, thread});
}

bool finding_begin(Severity severity, const char *fault, Place place) {
    return finding_begin_in(severity, fault, place, threadIdx);
}

void finding_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    messages_write_line("  ", format, arguments);
    va_end(arguments);
    char *text = current.whole.text;
    const size_t length = strlen(text);
    if (length + 2 >= sizeof current.whole.text) return;
    text[length] = '\n';
    va_start(arguments, format);
    vsnprintf(text + length + 1, sizeof current.whole.text - length - 1, format, arguments);
    va_end(arguments);
}

void finding_is_about(const struct Region *region, ptrdiff_t offset) {
    current.whole.region = region;
    current.whole.offset = offset;
}

void finding_involves(uint3 block, uint3 thread) {
    current.whole.other = (Culprit){running_kernel, block, thread};
}

bool finding_is_first_at(Place place) {
    messages_lock();
    const bool first = is_new_line("", place, running_kernel);
    messages_unlock();
    return first;
}

void finding_covers(Place place) {
    is_new_line(current.fault, place, running_kernel);
}

// Other workers are still running, so the program's exit handlers must not.
void finding_end_fatal(const char *advice) {
    finding_say("%s", advice);
    ANNOUNCE(finding_ended, &current.whole);
    quick_exit(EXIT_FAILURE);
}

void finding_end(const char *advice) {
    if (current.severity == FATAL) finding_end_fatal(advice);
    finding_say("%s", advice);
    ANNOUNCE(finding_ended, &current.whole);
    messages_unlock();
}

bool finding_has_errors(void) {
    return errors > 0;
}

void finding_fail_run(void) {
    run_has_failed = true;
}

bool finding_run_has_failed(void) {
    return run_has_failed;
}

unsigned long finding_count_in_kernels(void) {
    return count_in_kernels;
}

void finding_set_kernel(const EmuKernel *kernel) {
    running_kernel = kernel;
}
