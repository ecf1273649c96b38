#include "variables.h"

#include <stdlib.h>
#include <string.h>

#include "call.h"
#include "copies.h"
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

// ---- The symbol calls

static cudaError_t find_symbol(const void *symbol, Region **found) {
    Region *region = *found = regions_containing(symbol);
    if (region && region->name && region->kind != EMU_SHARED && region->base == symbol)
        return cudaSuccess;
    return call_fail(
        cudaErrorInvalidSymbol,
        "Pass the __constant__ or __device__ variable itself: not &variable, not its "
        "name in quotes, and not a pointer to it. For a later element, give an offset.");
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
    API_CALL();
    Region *region;
    if (!bytes) return call_fail_on_null();
    TRY(find_symbol(symbol, &region));
    *bytes = region->bytes;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
    API_CALL();
    Region *region;
    if (!pointer) return call_fail_on_null();
    TRY(find_symbol(symbol, &region));
    region->address_given = true;
    *pointer = region->base;
    return cudaSuccess;
}

cudaError_t emu_copy_symbol(bool to_symbol, const void *symbol, const EmuBuffer *other,
                            size_t bytes, size_t offset, enum cudaMemcpyKind kind,
                            const cudaStream_t *stream) {
    API_ENTER(to_symbol ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol", true);
    Region *region;
    if (bytes == 0) return cudaSuccess; // whatever the other arguments are
    TRY(find_symbol(symbol, &region));
    if (offset > region->bytes || bytes > region->bytes - offset)
        return call_fail(cudaErrorInvalidValue,
                         "Its size is too large: %zu bytes, from byte %zu of %s.", bytes, offset,
                         region_text(region).text);
    if (kind != (to_symbol ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost) &&
        kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
        return call_fail(cudaErrorInvalidMemcpyDirection,
                         "Its direction is wrong. Leave it out: the fourth argument is an offset.");
    const Side own = {region->base + offset, bytes, 0, {0}}, far = {other->pointer, bytes, 0, {0}};
    return copy_submit((CopyRequest){to_symbol ? own : far,
                                     to_symbol ? far : own,
                                     other->room,
                                     other->room,
                                     {bytes, 1, 1},
                                     kind,
                                     stream,
                                     region});
}

#define SYMBOL_COPY(to_symbol, other, stream)                                                      \
    API_CALL();                                                                                    \
    return emu_copy_symbol(to_symbol, symbol, &(EmuBuffer){(void *)(other), SIZE_MAX, {0}}, bytes, \
                           offset, kind, stream)

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               enum cudaMemcpyKind kind) {
    SYMBOL_COPY(true, from, NULL);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 enum cudaMemcpyKind kind) {
    SYMBOL_COPY(false, to, NULL);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) {
    SYMBOL_COPY(true, from, &stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    SYMBOL_COPY(false, to, &stream);
}
