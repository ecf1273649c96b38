#include "output.h"

#include <string.h>

#include "compare.h"
#include "state.h"

// A multiple of cudaMalloc's alignment, and enough for one block's overrun in 16-byte stores.
enum { GUARD_BYTES = 16 << 10 };

static struct {
    char *allocation, *device, *host;
    size_t bytes;
} output;

// The sanitizer catches a stray access itself, and names the line, if the allocation is exact.
static size_t guard_bytes(void) {
    return demo_run.build == BUILD_SANITIZE ? 0 : GUARD_BYTES;
}

size_t demo_with_guards(size_t bytes) {
    return bytes + 2 * guard_bytes();
}

void *demo_watch_output(void *allocation, void *host_copy, size_t bytes) {
    output.allocation = allocation;
    output.device = allocation ? output.allocation + guard_bytes() : NULL;
    output.host = host_copy;
    output.bytes = bytes;
    return output.device;
}

void output_poison(void) {
    if (output.allocation)
        HANDLE_ERROR(cudaMemset(output.allocation, POISON, demo_with_guards(output.bytes)));
    memset(output.host, POISON, output.bytes);
    HANDLE_ERROR(cudaDeviceSynchronize());
}

static bool is_all(unsigned char byte, const char *bytes, size_t count) {
    return count == 0 || (bytes[0] == (char)byte && memcmp(bytes, bytes + 1, count - 1) == 0);
}

static bool guard_is_whole(const char *guard) {
    char copy[GUARD_BYTES];
    HANDLE_ERROR(cudaMemcpy(copy, guard, guard_bytes(), cudaMemcpyDeviceToHost));
    return is_all(POISON, copy, guard_bytes());
}

const char *output_breached_guard(void) {
    if (!output.allocation) return NULL;
    if (!guard_is_whole(output.device + output.bytes)) return "past the end";
    return guard_is_whole(output.allocation) ? NULL : "before the start";
}

bool output_is_all(unsigned char byte) {
    return is_all(byte, output.host, output.bytes);
}

void output_copy_to_host(void) {
    HANDLE_ERROR(cudaMemcpy(output.host, output.device, output.bytes, cudaMemcpyDeviceToHost));
}
