// Counts each warp's mma and wgmma instructions.
#include "profile/counter.h"

static uint64_t count(const Request *request) {
    return request->kind == MATRIX_REQUESTS;
}

COUNTER(.key = "matrix_instructions", .label = "tensor cores", .unit = "instructions",
        .count = count);
