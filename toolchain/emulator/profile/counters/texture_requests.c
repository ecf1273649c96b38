// Counts each warp's reads of a texture.
#include "profile/counter.h"

static uint64_t count(const Request *request) {
    return request->kind == TEXTURE_REQUESTS;
}

COUNTER(.key = "texture_requests", .label = "texture reads", .unit = "requests", .count = count);
