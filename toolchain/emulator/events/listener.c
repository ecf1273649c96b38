#include "listener.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LISTENERS = 64 };

// The linker defines these around the section that LISTENER fills.
extern Registration __start_emu_listeners[], __stop_emu_listeners[];

Listener subscribers[MAX_LISTENERS + 1];

// A Listener holds only function pointers, so it can be read as an array of them.
typedef void (*Handler)(void);
enum { EVENTS = sizeof(Listener) / sizeof(Handler) };

void listeners_add(const Listener *listener) {
    static size_t rows_used[EVENTS];
    Handler handlers[EVENTS];
    memcpy(handlers, listener, sizeof handlers);
    for (size_t event = 0; event < EVENTS; event++)
        if (handlers[event])
            memcpy((Handler *)&subscribers[rows_used[event]++] + event, &handlers[event],
                   sizeof(Handler));
}

static int by_file(const void *a, const void *b) {
    return strcmp(((const Registration *)a)->file, ((const Registration *)b)->file);
}

void listeners_start(void) {
    Registration *all = __start_emu_listeners;
    const size_t count = ((uintptr_t)__stop_emu_listeners - (uintptr_t)all) / sizeof *all;
    if (count > MAX_LISTENERS) give_up("the emulator has over %d listeners.", MAX_LISTENERS);
    qsort(all, count, sizeof *all, by_file);
    for (size_t i = 0; i < count; i++) {
        const Listener *listener = all[i].listener;
        if (listener->is_wanted ? listener->is_wanted()
                                : is_observed() && !emu_settings.runs_only_sample)
            listeners_add(listener);
    }
}
