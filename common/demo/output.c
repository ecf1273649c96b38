#include "output.h"

#include <string.h>

#include "state.h"
#include "trace.h"

// A multiple of cudaMalloc's alignment, and enough for one block's overrun in 16-byte stores.
enum { GUARD_BYTES = 16 << 10 };

typedef struct Output {
    char *allocation, *device, *host;
    const char *start; // its first values, or null for poison
    size_t bytes;
} Output;

enum { MAX_OUTPUTS = 8 };
static Output outputs[MAX_OUTPUTS], *end = outputs;

// The sanitizer catches a stray access itself, and names the line, if the allocation is exact.
static size_t guard_bytes(void) {
    return demo_run.build == BUILD_SANITIZE ? 0 : GUARD_BYTES;
}

size_t demo_with_guards(size_t bytes) {
    return bytes + 2 * guard_bytes();
}

void *demo_watch_also(void *allocation, void *host_copy, size_t bytes) {
    if (end == outputs + MAX_OUTPUTS) demo_refuse("an example has at most %d outputs", MAX_OUTPUTS);
    *end = (Output){allocation, allocation ? (char *)allocation + guard_bytes() : NULL, host_copy,
                    NULL, bytes};
    return end++->device;
}

void *demo_watch_output(void *allocation, void *host_copy, size_t bytes) {
    end = outputs;
    return demo_watch_also(allocation, host_copy, bytes);
}

void demo_output_starts_from(const void *values) {
    end[-1].start = values;
}

void output_poison(void) {
    for (const Output *output = outputs; output < end; output++) {
        if (output->allocation)
            HANDLE_ERROR(cudaMemset(output->allocation, POISON, demo_with_guards(output->bytes)));
        if (output->start)
            HANDLE_ERROR(
                cudaMemcpy(output->device, output->start, output->bytes, cudaMemcpyHostToDevice));
        if (output->host) memset(output->host, POISON, output->bytes);
    }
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
    for (const Output *output = outputs; output < end; output++) {
        if (output->allocation && !guard_is_whole(output->device + output->bytes))
            return "past the end";
        if (output->allocation && !guard_is_whole(output->allocation)) return "before the start";
    }
    return NULL;
}

bool output_is_all(unsigned char byte) {
    return is_all(byte, outputs->host, outputs->bytes);
}

bool output_is_as_it_started(void) {
    return outputs->start && memcmp(outputs->host, outputs->start, outputs->bytes) == 0;
}

void output_copy_to_host(void) {
    HANDLE_ERROR(
        cudaMemcpy(outputs->host, outputs->device, outputs->bytes, cudaMemcpyDeviceToHost));
}

void output_send_to_grader(bool as_parts) {
    if (outputs->start)
        trace_send((ArrayLabel){.role = ROLE_START}, outputs->start, outputs->bytes);
    if (as_parts) trace_send((ArrayLabel){.role = ROLE_PARTS}, outputs->host, outputs->bytes);
}
