// ladder-cc points the program's calls of some C and C++ library functions at these. In a kernel
// they use the device's heap. On the host they are announced, and then passed on.
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "call.h"
#include "device/builtins/heap.h"
#include "device/threads/block.h"

// ---- Memory

void *host_new(size_t bytes) __asm__("_Znwm");
void *host_new_array(size_t bytes) __asm__("_Znam");
void host_delete(void *pointer) __asm__("_ZdlPv");
void host_delete_array(void *pointer) __asm__("_ZdaPv");

static void *allocate(void *(*on_host)(size_t), size_t bytes, const void *code) {
    if (emu_block) return heap_allocate(bytes, code);
    void *pointer = on_host(bytes);
    ANNOUNCE(host_allocated, pointer, bytes, code);
    return pointer;
}

static void release(void (*on_host)(void *), void *pointer, const void *code) {
    if (emu_block) {
        heap_free(pointer, code);
        return;
    }
    ANNOUNCE(host_freeing, pointer, code);
    on_host(pointer);
}

// NOLINTBEGIN(bugprone-macro-parentheses): these define functions
#define ALLOCATES(name, on_host)                                                                   \
    void *name(size_t bytes) {                                                                     \
        return allocate(on_host, bytes, CALLER);                                                   \
    }
#define RELEASES(name, on_host)                                                                    \
    void name(void *pointer) {                                                                     \
        release(on_host, pointer, CALLER);                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)
ALLOCATES(emu_malloc, malloc)
ALLOCATES(emu_new, host_new)
ALLOCATES(emu_new_array, host_new_array)
RELEASES(emu_free, free)
RELEASES(emu_delete, host_delete)
RELEASES(emu_delete_sized, host_delete)
RELEASES(emu_delete_array, host_delete_array)
RELEASES(emu_delete_array_sized, host_delete_array)

void *emu_calloc(size_t count, size_t item_bytes) {
    void *pointer = calloc(count, item_bytes);
    ANNOUNCE(host_allocated, pointer, count * item_bytes, CALLER);
    return pointer;
}

void *emu_realloc(void *old, size_t bytes) {
    ANNOUNCE(host_freeing, old, CALLER);
    void *pointer = realloc(old, bytes);
    ANNOUNCE(host_allocated, pointer, bytes, CALLER);
    return pointer;
}

// ---- Files

size_t emu_fwrite(const void *from, size_t item_bytes, size_t count, FILE *file) {
    ANNOUNCE(host_file_transfer, from, item_bytes * count, false, CALLER);
    return fwrite(from, item_bytes, count, file);
}

size_t emu_fread(void *to, size_t item_bytes, size_t count, FILE *file) {
    ANNOUNCE(host_file_transfer, to, item_bytes * count, true, CALLER);
    return fread(to, item_bytes, count, file);
}

ssize_t emu_write(int file, const void *from, size_t bytes) {
    ANNOUNCE(host_file_transfer, from, bytes, false, CALLER);
    return write(file, from, bytes);
}

ssize_t emu_read(int file, void *to, size_t bytes) {
    ANNOUNCE(host_file_transfer, to, bytes, true, CALLER);
    return read(file, to, bytes);
}

void *stream_write(void *stream, const char *from, long bytes) __asm__("_ZNSo5writeEPKcl");
void *stream_read(void *stream, char *to, long bytes) __asm__("_ZNSi4readEPcl");

void *emu_stream_write(void *stream, const char *from, long bytes) {
    ANNOUNCE(host_file_transfer, from, (size_t)bytes, false, CALLER);
    return stream_write(stream, from, bytes);
}

void *emu_stream_read(void *stream, char *to, long bytes) {
    ANNOUNCE(host_file_transfer, to, (size_t)bytes, true, CALLER);
    return stream_read(stream, to, bytes);
}

// ---- Clocks

static void note_clock_read(void) {
    if (emu_block)
        ANNOUNCE(kernel_clock_read);
    else
        ANNOUNCE(host_clock_read);
}

int emu_clock_gettime(clockid_t clock, struct timespec *time) {
    note_clock_read();
    return clock_gettime(clock, time);
}

int emu_gettimeofday(struct timeval *time, void *zone) {
    note_clock_read();
    return gettimeofday(time, zone);
}

clock_t emu_clock(void) {
    note_clock_read();
    return emu_block ? emu_clock_in_kernel() : clock();
}

double emu_omp_get_wtime(void) {
    note_clock_read();
    return seconds_now();
}

// std::chrono's clocks count nanoseconds.
long long emu_steady_clock(void) {
    note_clock_read();
    return emu_nanoseconds();
}

long long emu_system_clock(void) {
    struct timespec now;
    note_clock_read();
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

// ---- Atomics

void emu_host_shares_atomics(void) {
    ANNOUNCE(system_atomic_used);
}
