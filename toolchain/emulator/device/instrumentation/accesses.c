#include "accesses.h"

#include "device/memory/protection.h"
#include "device/memory/region_table.h"
#include "device/memory/undo_log.h"
#include "device/threads/call_stack.h"
#include "device/threads/spin.h"

_Thread_local ThreadLocals thread_locals;

// A kernel in a shared library has more, such as the references to its __shared__ arrays.
static _Thread_local ThreadLocals kernels_thread_locals;

static _Thread_local const Region *last_touched;

void accesses_start_block(void) {
    if (!thread_locals.start)
        thread_locals = module_thread_locals(module_at((const void *)accesses_start_block));
    kernels_thread_locals =
        module_thread_locals(module_at((const void *)emu_block->grid->run_instrumented));
    last_touched = NULL;
}

// ---- What a kernel may touch outside any region

// The rewriter makes each __device__ variable a reference, which lies in the program's own data.
static bool is_variable_reference(const void *address) {
    if (!module_at(address) || (uintptr_t)address % sizeof(void *)) return false;
    const char *target = *(const char *const *)address;
    const Region *region = arena_holds(target) ? regions_containing(target) : NULL;
    return region && region->name && region->base == target;
}

static bool is_kernels_own(const void *address) {
    return is_within(address, kernels_thread_locals.start, kernels_thread_locals.bytes) ||
           modules_hold_constant(address) || is_variable_reference(address);
}

// ---- Accesses

// For an access that is in no live region of the arena. Returns the region that it is in, if any.
__attribute__((noinline)) static Region *resolve_elsewhere(const MemoryAccess *access) {
    if (!arena_holds(access->address)) {
        if (is_kernels_own(access->address)) return NULL;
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
        if (only_writes(access->kind)) {
            spin_made_progress();
            current_stack->polls = 0;
        }
    }
    ANNOUNCE_IN(emu_block, access, access);
}

void access_announce(const void *address, size_t bytes, AccessKind kind, const void *code) {
    announce(&(MemoryAccess){NULL, address, bytes, kind, BY_CODE, code});
}

void access_observe_by(AccessPath path, const void *address, size_t bytes, AccessKind kind,
                       const void *code) {
    announce(&(MemoryAccess){NULL, address, bytes, kind, path, code});
}

void access_observe_texel(const void *address, size_t bytes, const void *code) {
    if (bytes != 4 || !read_filter_skips(address))
        announce(&(MemoryAccess){NULL, address, bytes, ACCESS_READ, BY_TEXTURE_UNIT, code});
}

void access_needs_alignment(const void *address, size_t alignment, const void *code) {
    alignment = LESSER(alignment, 16); // no access of a GPU's is wider
    if (current_stack && (uintptr_t)address % alignment)
        ANNOUNCE(misaligned_access, address, alignment, code);
}
