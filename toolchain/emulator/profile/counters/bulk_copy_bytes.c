// Counts the bytes that bulk copies move, which are no loads or stores of a warp's.
#include "profile/counter.h"

static uint64_t count(const Request *request) {
    uint64_t bytes = 0;
    FOR_EACH_LANE (lane, request->kind == BULK_COPIES ? request->lanes : 0)
        bytes += request->values[lane];
    return bytes;
}

COUNTER(.key = "bulk_copy_bytes", .label = "bulk copies", .unit = "bytes", .count = count);
