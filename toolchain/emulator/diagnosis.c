#include "diagnosis.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "block.h"
#include "source_line.h"

static pthread_mutex_t speaker = PTHREAD_MUTEX_INITIALIZER;

EMU_PRINTF static Phrase phrase(const char *format, ...) {
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Phrase diagnosis_site(EmuSite site) {
    return phrase("%s:%d", site.file, site.line);
}

Phrase diagnosis_code(const void *return_address) {
    Phrase place;
    if (return_address &&
        source_line_of((const char *)return_address - 1, place.text, sizeof place.text))
        return place;
    if (!emu_block) return phrase("(line unknown)");
    return phrase("%s (where the kernel starts)", diagnosis_site(emu_block->kernel->site).text);
}

Phrase diagnosis_index(uint3 index) {
    return phrase("(%u,%u,%u)", index.x, index.y, index.z);
}

Phrase diagnosis_region(const Region *region) {
    static const char *const kinds[] = {
        [EMU_DEVICE] = "device",
        [EMU_MANAGED] = "managed",
        [EMU_PINNED] = "pinned",
        [EMU_REGISTERED] = "registered",
        [EMU_DEVICE_VARIABLE] = "__device__",
        [EMU_CONSTANT_VARIABLE] = "__constant__",
        [EMU_SHARED] = "__shared__",
    };
    if (region->name)
        return phrase("%s %s (%zu bytes)", kinds[region->kind], region->name, region->bytes);
    return phrase("a %s allocation of %zu bytes", kinds[region->kind], region->bytes);
}

static void take_the_floor(void) {
    pthread_mutex_lock(&speaker);
    // A crashed thread may hold the stream's lock for ever.
    if (ftrylockfile(stdout) == 0) fflush(stdout);
}

void diagnosis_begin(const char *fault, const char *place, uint3 thread) {
    take_the_floor();
    fprintf(stderr, "%s: error: %s\n", place, fault);
    if (emu_block)
        diagnosis_say("in kernel %s, block %s, thread %s", emu_block->kernel->name,
                      diagnosis_index(blockIdx).text, diagnosis_index(thread).text);
}

void diagnosis_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("  ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

// Other workers are still running, so the program's exit handlers must not.
void diagnosis_end(const char *advice) {
    diagnosis_say("%s", advice);
    quick_exit(1);
}

void diagnose_host(const char *format, ...) {
    take_the_floor();
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    quick_exit(1);
}

void diagnose_usage(const char *setting, const char *value, const char *accepted) {
    take_the_floor();
    fprintf(stderr, "error: %s: '%s' is not accepted; give %s\n", setting, value, accepted);
    quick_exit(2);
}
