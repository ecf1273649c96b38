#include "protection.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/budget.h"

// Each open span is a mapping, and Linux allows only so many. Past this, all are opened as one.
enum { MOST_OPEN = 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // any worker may fault
static Span *opened[MOST_OPEN];
static size_t opened_count;
static bool is_on, all_open;

// Opening a span takes time for each of its pages, and a small launch may touch only a few.
enum { WINDOW_BYTES = 64 << 10, MOST_WINDOWS = 8 };
static const char *windows[MOST_WINDOWS];
static size_t window_count;

void protection_set(const void *start, size_t bytes, int rights) {
    const uintptr_t first = (uintptr_t)start & -(uintptr_t)sysconf(_SC_PAGESIZE);
    const double before = seconds_now();
    if (mprotect((void *)first, (uintptr_t)start + bytes - first, rights) != 0 &&
        rights == (PROT_READ | PROT_WRITE))
        give_up(
            "the system refuses the emulator more memory. Try a smaller size, or --no-sanitize.");
    budget_spend_on_guarding(seconds_now() - before);
}

void protection_start(void) {
    is_on = !is_under_debugger();
}

bool protection_is_on(void) {
    return is_on;
}

bool protection_open_at(const void *address) {
    Span *span = arena_is_device_only(address) ? arena_span(address) : NULL;
    if (!span || span->is_open) return span;
    pthread_mutex_lock(&lock);
    if (is_on && opened_count == MOST_OPEN) {
        protection_set(arena.base, arena.used[0], PROT_READ | PROT_WRITE);
        all_open = true;
        for (const char *at = arena.base; at < arena.base + arena.used[0];
             at += arena_span(at)->bytes)
            arena_span(at)->is_open = true;
    } else if (!span->is_open) {
        protection_set(span->start, span->bytes, PROT_READ | PROT_WRITE);
        if (is_on) opened[opened_count++] = span;
        span->is_open = true;
    }
    pthread_mutex_unlock(&lock);
    return true;
}

// With no flag, guarding has a budget, and blocks on several cores would contend for the windows.
bool protection_open_near(const void *address) {
    const Span *span = arena_is_device_only(address) ? arena_span(address) : NULL;
    if (!span || span->is_open) return span;
    if (!is_on || emu_settings.checks != EMU_ALL_CHECKS ||
        span->bytes <= (size_t)2 * MOST_WINDOWS * WINDOW_BYTES)
        return protection_open_at(address);
    const char *window =
        span->start + (size_t)((const char *)address - span->start) / WINDOW_BYTES * WINDOW_BYTES;
    for (size_t i = 0; i < window_count; i++)
        if (windows[i] == window) return true;
    if (window_count == MOST_WINDOWS) return protection_open_at(address);
    protection_set(windows[window_count++] = window, WINDOW_BYTES, PROT_READ | PROT_WRITE);
    return true;
}

void protection_close_all(void) {
    while (window_count > 0)
        protection_set(windows[--window_count], WINDOW_BYTES, PROT_NONE);
    if (opened_count == 0) return;
    is_on = budget_allows_guarding();
    if (is_on && all_open) {
        protection_set(arena.base, arena.used[0], PROT_NONE);
        for (const char *at = arena.base; at < arena.base + arena.used[0];
             at += arena_span(at)->bytes)
            arena_span(at)->is_open = false;
    }
    for (size_t i = 0; is_on && !all_open && i < opened_count; i++) {
        protection_set(opened[i]->start, opened[i]->bytes, PROT_NONE);
        opened[i]->is_open = false;
    }
    opened_count = 0;
    all_open = false;
}

bool protection_for_each_open(void (*visit)(Region *region)) {
    if (!is_on || all_open) return false;
    for (size_t i = 0; i < opened_count; i++)
        for (size_t slot = 0; slot < opened[i]->slots_used; slot++)
            if (opened[i]->regions[slot].live) visit(&opened[i]->regions[slot]);
    return true;
}
