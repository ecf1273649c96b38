#include "accesses.h"

#include <link.h>

#include "device/memory/protection.h"
#include "device/memory/region_table.h"
#include "device/memory/undo_log.h"
#include "device/threads/call_stack.h"
#include "device/threads/spin.h"

enum { MAX_SEGMENTS = 16 };

extern const char __executable_start[], _end[];

_Thread_local ThreadLocals thread_locals;

static _Thread_local const Region *last_touched;

// The first object listed is the program itself.
static int find_thread_locals(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size, (void)unused;
    thread_locals.start = program->dlpi_tls_data;
    for (int i = 0; i < program->dlpi_phnum; i++)
        if (program->dlpi_phdr[i].p_type == PT_TLS)
            thread_locals.bytes = program->dlpi_phdr[i].p_memsz;
    return 1;
}

void accesses_start_block(void) {
    if (!thread_locals.start) dl_iterate_phdr(find_thread_locals, NULL);
    last_touched = NULL;
}

// ---- What a kernel may read outside any region

// The rewriter makes each __device__ variable a reference, which lies in the program's own data.
static bool is_variable_reference(const void *address) {
    if (!is_within(address, __executable_start, (size_t)(_end - __executable_start)) ||
        (uintptr_t)address % sizeof(void *))
        return false;
    const char *target = *(const char *const *)address;
    const Region *region = arena_holds(target) ? regions_containing(target) : NULL;
    return region && region->name && region->base == target;
}

// The program's literals and constants.
static struct {
    const char *start;
    size_t bytes;
} constants[MAX_SEGMENTS];
static int constant_count;

static int note_constant_segments(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size, (void)unused;
    for (int i = 0; i < program->dlpi_phnum && constant_count < MAX_SEGMENTS; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type != PT_GNU_RELRO &&
            (segment->p_type != PT_LOAD || segment->p_flags & PF_W))
            continue;
        constants[constant_count].start = (const char *)(program->dlpi_addr + segment->p_vaddr);
        constants[constant_count++].bytes = segment->p_memsz;
    }
    return 1; // the first object is the program; the libraries are not wanted
}

static bool is_constant(const void *address) {
    if (constant_count == 0) dl_iterate_phdr(note_constant_segments, NULL);
    for (int i = 0; i < constant_count; i++)
        if (is_within(address, constants[i].start, constants[i].bytes)) return true;
    return is_variable_reference(address);
}

// ---- Accesses

// For an access that is in no live region of the arena. Returns the region that it is in, if any.
__attribute__((noinline)) static Region *resolve_elsewhere(const MemoryAccess *access) {
    if (!arena_holds(access->address)) {
        if (is_constant(access->address)) return NULL;
        Region *registered = regions_containing(access->address);
        if (registered && region_holds(registered, access->address, access->bytes))
            return registered;
    }
    ANNOUNCE(stray_access, access, last_touched);
    return NULL;
}

static inline void announce(MemoryAccess *access) {
    const void *address = access->address;
    if (!current_stack) return;
    if (is_within(address, thread_stack.start, thread_stack.bytes)) {
        if (current_stack->locals || is_atomic(access->kind)) ANNOUNCE(stack_access, access);
        return;
    }
    Region *region = access->region = arena_holds(address) ? arena_region_near(address) : NULL;
    if (UNLIKELY(!region || !region->live || !region_holds(region, address, access->bytes))) {
        region = access->region = resolve_elsewhere(access);
        if (!region) return;
    }
    if (region != last_touched && region->kind != EMU_SHARED) {
        protection_open_near(address);
        last_touched = region;
    }
    if (!only_reads(access->kind)) {
        if (UNLIKELY(region->kind == EMU_CONSTANT_VARIABLE))
            ANNOUNCE(constant_written, access->code);
        if (region->kind != EMU_SHARED) undo_log_record(address, access->bytes);
        if (only_writes(access->kind)) spin_made_progress();
    }
    ANNOUNCE_IN(emu_block, access, access);
}

void access_announce(const void *address, size_t bytes, AccessKind kind, const void *code) {
    announce(&(MemoryAccess){NULL, address, bytes, kind, false, code});
}

void access_observe_texel(const void *address, size_t bytes, const void *code) {
    if (bytes != 4 || !read_filter_skips(address))
        announce(&(MemoryAccess){NULL, address, bytes, ACCESS_READ, true, code});
}

void access_needs_alignment(const void *address, size_t alignment, const void *code) {
    if (current_stack && (uintptr_t)address % alignment)
        ANNOUNCE(misaligned_access, address, alignment, code);
}
