#include "variables.h"

#include <stdlib.h>
#include <string.h>

#include "call.h"
#include "device/memory/protection.h"
#include "device/memory/region_table.h"
#include "peers.h"

typedef struct Variable {
    Region *region;
    const volatile void *images[EMU_PASSES];
    char *unconstructed;           // the host's image, as it was before any constructor ran
    char *set_aside[MOST_DEVICES]; // its value on the devices that do not hold the region now
} Variable;

static Map by_key;
static ARRAY_OF(Variable *) variables;
static int holder; // the device whose values the regions hold

static void clear(const Region *region) {
    protection_open_at(region->base);
    memset(region->base, 0, region->bytes);
}

// A device pass's image is the one that nvcc would make. Such a pass runs no constructors, so if
// the host's have changed its own image, each word that they changed replaces one that is still
// zero.
static void give_first_value(const Variable *variable) {
    const Region *region = variable->region;
    const char *host = (const char *)variable->images[EMU_HOST_PASS],
               *device = (const char *)variable->images[EMU_INSTRUMENTED_PASS];
    if (!device) device = (const char *)variable->images[EMU_FAST_PASS];
    if (!host && !device) return;
    protection_open_at(region->base);
    memcpy(region->base, device ? device : host, region->bytes);
    for (size_t at = 0; variable->unconstructed && host && device && at < region->bytes;
         at += sizeof(void *)) {
        const size_t bytes = LESSER(sizeof(void *), region->bytes - at);
        if (memcmp(device + at, &(void *){NULL}, bytes) == 0 &&
            memcmp(host + at, variable->unconstructed + at, bytes) != 0)
            memcpy(region->base + at, host + at, bytes);
    }
}

// EMU_PASSES stands for a first use, in any pass, and perhaps by any worker.
void *emu_declare_variable(int pass, EmuVariable declared) {
    region_table_lock();
    Variable **slot = (Variable **)map_slot(&by_key, hash_text(0, declared.key) | 1),
             *variable = *slot;
    if (!variable) {
        variable = *slot = *APPEND(variables) = zeroed(1, sizeof *variable);
        variable->region = region_allocate(GREATER(declared.bytes, 1), declared.kind);
        if (!variable->region)
            give_up("the emulator has no memory left for the variable %s.", declared.name);
        variable->region->name = declared.name;
        variable->region->element = declared.element;
        if (!is_observed() || arena.has_recycled) clear(variable->region); // fresh pages are zero
        if (pass == EMU_PASSES) {
            variable->images[EMU_HOST_PASS] = declared.image;
            give_first_value(variable);
        }
    }
    if (pass < EMU_PASSES) variable->images[pass] = declared.image;
    if (pass == EMU_HOST_PASS && declared.image)
        variable->unconstructed =
            memcpy(zeroed_for_good(declared.bytes), (const void *)declared.image, declared.bytes);
    region_table_unlock();
    return variable->region->base;
}

void *emu_variable_ready(const char *key) {
    API_CALL();
    const Variable *variable = *map_slot(&by_key, hash_text(0, key) | 1);
    give_first_value(variable);
    return variable->region->base;
}

bool emu_declare_in_place(int pass, EmuVariable declared) {
    API_CALL();
    Region *region = pass == EMU_HOST_PASS
                         ? region_adopt((void *)declared.image, declared.bytes, declared.kind)
                         : NULL;
    if (region) region->name = declared.name;
    return true;
}

static void start_over(const Variable *variable) {
    clear(variable->region);
    give_first_value(variable);
}

void variables_follow_device(void) {
    const int device = current_device();
    for (size_t i = 0; device != holder && i < variables.count; i++) {
        Variable *variable = variables.items[i];
        const Region *region = variable->region;
        if (is_host_visible(region->kind)) continue; // all devices share a managed one
        protection_open_at(region->base);
        variable->set_aside[holder] = memcpy(zeroed(1, region->bytes), region->base, region->bytes);
        if (variable->set_aside[device])
            memcpy(region->base, variable->set_aside[device], region->bytes);
        else
            start_over(variable);
        free(variable->set_aside[device]);
        variable->set_aside[device] = NULL;
    }
    holder = device;
}

void variables_reset(void) {
    variables_follow_device();
    for (size_t i = 0; i < variables.count; i++)
        start_over(variables.items[i]);
}
