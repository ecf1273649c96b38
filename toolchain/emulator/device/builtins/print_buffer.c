#include "print_buffer.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/threads/scheduler.h"

// Past this it is printed early. A GPU would lose the oldest lines instead.
enum { MOST_HELD = 32 << 20 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ARRAY_OF(Output) waiting;
static Output running;

static void flush(Output *output) {
    if (output->text.count) fwrite(output->text.items, 1, output->text.count, stdout);
    output->text.count = 0;
}

void print_flush_finished(const Clock *finished) {
    size_t kept = 0;
    FOR_EACH (output, waiting) {
        if (finished && !clock_covers(finished, output->stamp)) {
            waiting.items[kept++] = *output;
        } else {
            flush(output);
            free(output->text.items);
        }
    }
    waiting.count = kept;
}

// Another worker may be printing, or may have crashed while it did.
static void print_flush_all(void) {
    if (pthread_mutex_trylock(&lock) != 0) return;
    print_flush_finished(NULL);
    flush(&running);
    fflush(stdout);
    pthread_mutex_unlock(&lock);
}

void print_begin_launch(const Grid *grid) {
    running = (Output){grid->kernel->name, grid->launch.site, grid->stamp, {0}};
}

void print_end_launch(void) {
    if (running.text.count)
        *APPEND(waiting) = running;
    else
        free(running.text.items);
    running = (Output){0};
}

void print_for_each_held(void (*visit)(const Output *output)) {
    FOR_EACH (each, waiting)
        visit(each);
}

static void hold(const char *format, va_list arguments) {
    char *line;
    const int length = vasprintf(&line, format, arguments);
    if (length < 0) return;
    if (running.text.count > MOST_HELD) {
        block_has_side_effect();
        print_flush_all();
    }
    pthread_mutex_lock(&lock);
    running.text.items = grown(running.text.items, &running.text.capacity,
                               running.text.count + (size_t)length + 1, 1);
    memcpy(running.text.items + running.text.count, line, (size_t)length);
    running.text.count += (size_t)length;
    pthread_mutex_unlock(&lock);
    free(line);
}

// In a kernel it returns the number of arguments, as a GPU does.
int emu_print(const char *kinds, const char *format, ...) {
    if (emu_block && !format) return -1;
    if (emu_block && !emu_block->is_replay) ANNOUNCE(kernel_printing, kinds, format, CALLER);
    va_list arguments;
    va_start(arguments, format);
    int length = 0;
    if (emu_block && is_observed())
        hold(format, arguments);
    else
        length = vprintf(format, arguments);
    va_end(arguments);
    return emu_block ? (int)strlen(kinds) : length;
}

size_t print_position(void) {
    return running.text.count;
}

uint64_t print_digest(size_t from) {
    uint64_t digest = 0;
    while (from < running.text.count)
        digest = hash_mix(digest, (unsigned char)running.text.items[from++] + 1);
    return digest;
}

void print_rewind(size_t position) {
    running.text.count = LESSER(position, running.text.count);
}

LISTENER(.program_aborting = print_flush_all);
