// Finds out from a trace where the values of an output came from: from kernels, or from the host.
#ifndef GRADER_PROVENANCE_H
#define GRADER_PROVENANCE_H

#include "trace.h"

typedef struct Provenance {
    size_t elements, bytes;
    size_t unstored_bytes; // that no kernel stored
    bool is_from_host;     // kernels stored the values, but the host had made them
} Provenance;

// `expected` is in `reference`, and `result` is the same output in `trace`.
Provenance provenance_of(const Entry *expected, const Trace *reference, const Entry *result,
                         const Trace *trace);

#endif
