#include "sanitizer.h"

#include <link.h>

#include "arena.h"
#include "block.h"
#include "diagnosis.h"
#include "races.h"
#include "runtime.h"

enum { MAX_HARMLESS = 16, NEAR_A_VARIABLE = 16, NULL_PAGES = 64 << 10 };

bool emu_sanitizing;
const void *sanitizer_latest_code;

static Region *dynamic_shared;

// The program's literals, constants and thread-locals, such as threadIdx.
static struct { uintptr_t start, bytes; } harmless[MAX_HARMLESS];
static int harmless_count;

static const char *const verbs[] = {"reads", "writes", "updates", "updates"};

static Region *add_shared(size_t bytes, const char *name) {
    runtime_lock();
    void *base = arena_allocate(&device_arena, bytes);
    Region *region = base ? regions_add(base, bytes, EMU_SHARED, name) : NULL;
    if (!region) diagnose_host("the sanitizer has no memory left for __shared__ %s.", name);
    runtime_unlock();
    return region;
}

void *emu_guarded_shared(size_t bytes, const char *name) {
    return add_shared(bytes, name)->base;
}

void *sanitizer_dynamic_shared(void) {
    return dynamic_shared->base;
}

void sanitizer_enable(void) {
    if (emu_sanitizing) return;
    emu_sanitizing = true;
    arena_reserve(&device_arena);
    arena_reserve(&host_visible_arena);
    dynamic_shared = add_shared(MAX_SHARED_BYTES, "memory sized by the launch");
}

static int note_harmless_segments(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size;
    (void)unused;
    harmless_count = 0;
    for (int i = 0; i < program->dlpi_phnum && harmless_count < MAX_HARMLESS; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        const bool is_local = segment->p_type == PT_TLS;
        const bool is_constant = segment->p_type == PT_GNU_RELRO ||
                                 (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W));
        if (!is_local && !is_constant) continue;
        harmless[harmless_count].start =
            is_local ? (uintptr_t)program->dlpi_tls_data : program->dlpi_addr + segment->p_vaddr;
        harmless[harmless_count++].bytes = segment->p_memsz;
    }
    return 1; // the first object is the program; the libraries are not wanted
}

void sanitizer_start_grid(const EmuLaunch *launch) {
    dl_iterate_phdr(note_harmless_segments, NULL);
    sanitizer_latest_code = NULL;
    if (dynamic_shared->bytes != launch->shared_bytes) races_forget(dynamic_shared);
    dynamic_shared->bytes = launch->shared_bytes;
    races_start_grid();
}

static bool within(const void *address, const void *start, size_t bytes) {
    return (uintptr_t)address - (uintptr_t)start < bytes;
}

static bool is_harmless(const void *address) {
    const EmuKernel *kernel = emu_block->kernel;
    if (within(address, kernel->arguments, kernel->argument_bytes)) return true;
    for (int i = harmless_count - 1; i >= 0; i--)
        if ((uintptr_t)address - harmless[i].start < harmless[i].bytes) return true;
    return address == &emu_sanitizing;
}

static _Noreturn void diagnose_out_of_bounds(const Region *region, const void *address,
                                             size_t bytes, AccessKind kind) {
    const ptrdiff_t offset = (const char *)address - region->base;
    diagnosis_begin(region->kind == EMU_SHARED ? "out of bounds in shared memory"
                                               : "out of bounds in global memory",
                    diagnosis_code(sanitizer_latest_code).text, threadIdx);
    diagnosis_say("It %s %zu bytes at offset %td of %s: element %td, where there are %zu.",
                  verbs[kind], bytes, offset, diagnosis_region(region).text,
                  offset / (ptrdiff_t)bytes, region->bytes / bytes);
    diagnosis_end("Check the index, and the size that was asked for. When the grid has more "
                  "threads than there are elements, guard the access: if (i < n).");
}

static _Noreturn void diagnose_stray(const void *address, size_t bytes, AccessKind kind) {
    const Region *nearest = regions_nearest(address);
    if (arena_holds(&device_arena, address) || arena_holds(&host_visible_arena, address) ||
        within(address, nearest->base, nearest->bytes + NEAR_A_VARIABLE))
        diagnose_out_of_bounds(nearest, address, bytes, kind);

    const bool is_null = (uintptr_t)address < NULL_PAGES;
    diagnosis_begin(is_null ? "null pointer in a kernel" : "host pointer in a kernel",
                    diagnosis_code(sanitizer_latest_code).text, threadIdx);
    diagnosis_say("It %s %zu bytes at an address that is not in the device's memory.", verbs[kind],
                  bytes);
    diagnosis_end("A kernel cannot reach the host's variables or what malloc returns. Allocate "
                  "with cudaMalloc, copy with cudaMemcpy, and pass the device's pointer.");
}

static _Noreturn void diagnose_freed(const Region *region, AccessKind kind, const void *code) {
    diagnosis_begin("use after free", diagnosis_code(code).text, threadIdx);
    diagnosis_say("It %s %s that has been freed.", verbs[kind], diagnosis_region(region).text);
    diagnosis_end("Free memory after the last kernel and the last copy that use it.");
}

static _Noreturn void diagnose_host_access(const void *address, AccessKind kind, const void *code) {
    runtime_lock();
    diagnosis_begin("device pointer used on the host", diagnosis_code(code).text, threadIdx);
    diagnosis_say("Host code %s %s.", verbs[kind], diagnosis_region(regions_nearest(address)).text);
    diagnosis_end("The host may pass a device pointer around, but not follow it. Bring the data "
                  "over with cudaMemcpy.");
}

void sanitizer_check_alignment(const void *address, size_t alignment, const char *place) {
    const size_t excess = (uintptr_t)address % alignment;
    if (!emu_block || excess == 0) return;
    diagnosis_begin("misaligned access", place, threadIdx);
    diagnosis_say("This type needs an address that is a multiple of %zu, and this one is %zu bytes "
                  "past such a multiple.",
                  alignment, excess);
    diagnosis_end("Cast to a wider type, such as float4, only at an element whose index is a "
                  "multiple of the elements it spans.");
}

void sanitizer_check(const void *address, size_t bytes, AccessKind kind, const void *code) {
    if (!emu_block) {
        if (bytes && arena_holds(&device_arena, address)) diagnose_host_access(address, kind, code);
        return;
    }
    const Fiber *fiber = emu_block->running;
    if (within(address, fiber->stack, fiber->stack_bytes) || bytes == 0) return;
    if (!arena_holds(&device_arena, address) && is_harmless(address)) return;

    sanitizer_latest_code = code;
    Region *region = regions_containing(address);
    if (!region) diagnose_stray(address, bytes, kind);
    if (region->freed) diagnose_freed(region, kind, code);
    if (!region_holds(region, address, bytes)) diagnose_out_of_bounds(region, address, bytes, kind);
    if (region->kind != EMU_CONSTANT_VARIABLE) {
        races_check(region, address, bytes, kind, code);
    } else if (kind != ACCESS_READ) {
        diagnosis_begin("write to constant memory", diagnosis_code(code).text, threadIdx);
        diagnosis_end("Only the host writes __constant__ memory, with cudaMemcpyToSymbol.");
    }
}
