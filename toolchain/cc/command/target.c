#include "target.h"

#include <stdlib.h>
#include <string.h>

enum { OLDEST = 75, USUAL = 80, HOPPER = 90 };

static const char *digits_of(const char *name) {
    return name + strcspn(name, "0123456789");
}

static int number_of(const char *name) {
    return (int)strtol(digits_of(name), NULL, 10);
}

static int rank_of(int device) {
    return device == USUAL ? 0 : device;
}

// A program for several GPUs should run on each. It gets the usual one if that is among them, and
// otherwise the oldest.
Target target_of(const Request *request, bool uses_hopper) {
    Target target = {.device = uses_hopper ? HOPPER : USUAL};
    target.code = target.device;
    bool names_only_older = false;
    for (size_t i = 0; i < request->architectures.count; i++) {
        const char *name = request->architectures.items[i],
                   *source = request->source_architectures.items[i];
        const Target named = {number_of(name), number_of(source),
                              strchr(digits_of(source), 'a') && !ends_with(source, "al"), true};
        names_only_older |= named.code > 0;
        if (named.code < OLDEST) continue;
        if (!target.is_named || rank_of(named.device) < rank_of(target.device)) target = named;
        if (named.code == target.code) target.is_specific |= named.is_specific;
    }
    if (!target.is_named && names_only_older) target.device = target.code = USUAL;
    target.is_specific |= uses_hopper && target.code == HOPPER;
    return target;
}
