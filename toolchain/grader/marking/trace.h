// Reads the trace of a run, which the emulator sends. emu/trace.h has its format.
#ifndef GRADER_TRACE_H
#define GRADER_TRACE_H

#include <emu/trace.h>

#include "common/demo/trace.h"
#include "toolchain/support/text.h"

typedef struct Bytes {
    const char *data;
    size_t size;
} Bytes;

typedef struct Entry {
    EmuEntryKind kind;
    ArrayLabel label; // of an array
    Bytes bytes;      // aligned for any element, and followed by a zero
} Entry;

typedef struct Trace {
    Entry *items;
    size_t count, capacity;
    bool is_forged; // something that is not the emulator has written in it
} Trace;

Trace trace_read(Bytes sent, uint64_t key);

// The first of a kind, or the array of a role with so many others before it. Null if there is
// none.
const Entry *trace_first(const Trace *trace, EmuEntryKind kind);
const Entry *trace_find_array(const Trace *trace, ArrayRole role, size_t earlier);

// The array of this role that belongs to a result, and so stands shortly before it, or null.
const Entry *trace_array_for(const Trace *trace, const Entry *result, ArrayRole role);

// Of a reference's arrays. A lesson's has no inputs.
typedef struct Sizes {
    size_t largest, inputs, outputs; // in elements
    size_t input_bytes;
} Sizes;

Sizes trace_sizes(const Trace *reference);

#endif
