// Reports a kernel's access to memory that it may not touch.
#include <stdlib.h>

#include "device/memory/protection.h"
#include "device/memory/shared.h"
#include "device/threads/block.h"
#include "device/threads/call_stack.h"
#include "runtime/children.h"

enum { NULL_PAGES = 64 << 10 };

// A GPU maps memory in pages of this size, so a nearer overrun usually goes unpunished.
enum { GPU_PAGE_BYTES = 2 << 20, SHARED_GRAIN = 1 << 10 };

// Whether `if (i < n)` is the fix: the element is the thread's own, in a block that overhangs the
// data.
static bool lacks_a_guard(ptrdiff_t element, size_t count) {
    const size_t x = (size_t)blockIdx.x * blockDim.x + threadIdx.x,
                 y = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    const size_t width = (size_t)gridDim.x * blockDim.x, height = (size_t)gridDim.y * blockDim.y;
    if (element < 0 || width * height <= count) return false;
    if (height == 1)
        return (size_t)element == x && (gridDim.x > 1 || count * 2 >= width || count < WARP_SIZE);
    const bool at_edge = blockIdx.x + 1 == gridDim.x || blockIdx.y + 1 == gridDim.y;
    return at_edge && (width - blockDim.x) * (height - blockDim.y) < count && x + y > 0;
}

// An overrun that a GPU would survive is held back until the launch ends, to see how far it goes.
typedef struct Overrun {
    MemoryAccess first;
    Culprit culprit;
    EmuLaunch launch;
    ptrdiff_t element, farthest;
    bool is_dynamic_shared, lacks_a_guard;
} Overrun;

static ARRAY_OF(Overrun) held;

static const char *advice_for(const Overrun *overrun) {
    const Region *region = overrun->first.region;
    const ptrdiff_t element = overrun->element;
    const size_t bytes = overrun->first.bytes;
    const dim3 grid = overrun->launch.grid, block = overrun->launch.block;
    const size_t count = region->bytes / bytes, threads = volume(grid) * volume(block);
    if (overrun->is_dynamic_shared)
        return region->bytes == 0
                   ? "An extern __shared__ array gets its size from the launch: kernel<<<blocks, "
                     "threads, bytes>>>."
                   : "The launch's third value counts bytes, for each block: n * sizeof(element).";
    if (element < 0) return "The index is negative. Treat the first elements as a special case.";
    // A small array with no guard can look the same, so the size must be the grid's, or else odd.
    const bool has_a_byte_each =
        threads >= region->bytes && threads < region->bytes + volume(block);
    const bool is_ambiguous = threads - count < volume(block) && region->bytes % bytes == 0;
    const size_t reached = (size_t)overrun->farthest + 1;
    if (region->made_at && bytes > 1 && has_a_byte_each &&
        (!is_ambiguous || reached == region->bytes))
        return is_ambiguous && reached == threads
                   ? "If there are meant to be so few elements, guard the access: if (i < n). If "
                     "not, cudaMalloc and cudaMemcpy count bytes: ask for n * sizeof(element)."
                   : "cudaMalloc and cudaMemcpy count bytes, not elements: ask for n * "
                     "sizeof(element).";
    if (region->kind == EMU_SHARED)
        return "Make the array as large as the block needs, or mend the index.";
    // If the last threads stay inside, there is a guard, and its limit is what is wrong.
    if (overrun->lacks_a_guard &&
        (grid.y * block.y > 1 || (size_t)overrun->farthest + 1 >= threads))
        return "The grid has more threads than there are elements, so guard the access: if (i < "
               "n).";
    return (size_t)overrun->farthest == count
               ? "That is one past the end. Look for <= where < is meant, for a neighbour such as "
                 "i + 1, or for a size that is one short."
               : "Compare the limit of the loop or the guard with the size that was asked for. A "
                 "last tile may be shorter than the others.";
}

static void report_overrun(const Overrun *overrun, Severity severity) {
    const MemoryAccess *access = &overrun->first;
    const Region *region = access->region;
    const ptrdiff_t count = (ptrdiff_t)(region->bytes / access->bytes),
                    farthest = overrun->farthest;
    const dim3 grid = overrun->launch.grid, block = overrun->launch.block;
    if (!finding_begin_for(severity,
                           region->kind == EMU_SHARED ? "out of bounds in shared memory"
                           : region->kind == EMU_CONSTANT_VARIABLE
                               ? "out of bounds in constant memory"
                               : "out of bounds in global memory",
                           at_code(access->code), overrun->culprit))
        return;
    finding_is_about(region, (const char *)access->address - region->base);
    finding_say("It %s %zu bytes at offset %td of %s: element %td, where there are %td.",
                access_verb(access->kind), access->bytes,
                (const char *)access->address - region->base, region_text(region).text,
                overrun->element, count);
    if (farthest != overrun->element)
        finding_say("This line goes as far as element %td: %td elements %s.", farthest,
                    farthest < 0 ? -farthest : farthest + 1 - count,
                    farthest < 0 ? "before the start" : "past the end");
    region_say_origin(region);
    finding_say("The launch, at %s, has %s blocks of %s threads.",
                place_text(at_site(overrun->launch.site)).text,
                index_text(make_uint3(grid.x, grid.y, grid.z)).text,
                index_text(make_uint3(block.x, block.y, block.z)).text);
    finding_end(advice_for(overrun));
}

static void report_held(void) {
    messages_lock();
    const size_t count = held.count;
    held.count = 0;
    for (size_t i = 0; i < count; i++)
        report_overrun(&held.items[i], WARNING);
    messages_unlock();
}

static void end_grid(const Grid *grid) {
    (void)grid;
    if (held.count) report_held();
}

// The program may be about to end.
static void report_before(bool is_warning) {
    if (!is_warning && !(emu_block && emu_block->is_replay)) report_held();
}

static void hold_back(const Overrun *overrun) {
    Overrun *same = held.items;
    while (same < held.items + held.count && (same->first.code != overrun->first.code ||
                                              same->first.region != overrun->first.region ||
                                              (same->element < 0) != (overrun->element < 0)))
        same++;
    if (same == held.items + held.count)
        *APPEND(held) = *overrun;
    else if (labs(overrun->element) > labs(same->farthest))
        same->farthest = overrun->element;
}

static void note_overrun(const MemoryAccess *access) {
    const Region *region = access->region;
    const char *address = access->address;
    const size_t bytes = access->bytes;
    const ptrdiff_t offset = address - region->base, element = offset / (ptrdiff_t)bytes;
    const Grid *grid = emu_block->grid;
    const size_t distance = offset < 0 ? (size_t)-offset : (size_t)offset + bytes - region->bytes;
    const size_t all_shared = grid->kernel->static_shared_bytes + grid->launch.shared_bytes;
    const size_t slack = region->kind != EMU_SHARED ? GPU_PAGE_BYTES
                         : all_shared               ? SHARED_GRAIN + all_shared
                                                    : 0;
    const Span *span = arena_span(address);
    const bool stops =
        distance > slack || !is_within(address + bytes - 1, span->start, span->bytes);
    const Overrun overrun = {*access,
                             culprit_here(),
                             grid->launch,
                             element,
                             element,
                             region == shared_dynamic_region(),
                             lacks_a_guard(element, region->bytes / bytes)};
    protection_open_at(address);
    if (stops || emu_block->is_replay)
        report_overrun(&overrun, stops ? FATAL : WARNING);
    else
        hold_back(&overrun);
}

static void report_freed(const Region *region, AccessKind kind, const void *code) {
    protection_open_at(region->base);
    if (!finding_begin(WARNING, "use after free", at_code(code))) return;
    finding_say("It %s %s that has been freed, at %s.", access_verb(kind), region_text(region).text,
                place_text(at_code(region->freed_at)).text);
    finding_end("Free memory after the last kernel and the last copy that use it.");
}

static _Noreturn void report_stray(const void *address, size_t bytes, AccessKind kind,
                                   const void *code, const Region *latest) {
    const bool is_null = (uintptr_t)address < NULL_PAGES;
    // A 32-bit index reaches no farther than this. The host's memory is much farther away.
    const bool is_wild = arena_holds(address) ||
                         (latest && is_within(address, latest->base - (1L << 35), 1L << 36) &&
                          arena_holds(latest->base));
    finding_begin(FATAL,
                  is_null   ? "null pointer in a kernel"
                  : is_wild ? "out of bounds in global memory"
                            : "host pointer in a kernel",
                  at_code(code));
    finding_say("It %s %zu bytes at an address that is not in the device's memory.",
                access_verb(kind), bytes);
    finding_say("The launch is at %s.", place_text(at_site(emu_block->grid->launch.site)).text);
    finding_end_fatal(
        is_null   ? "Check that cudaMalloc was called for this pointer, and that it succeeded."
        : is_wild ? "The index is far out of range. Look for one that is negative, overflows, or "
                    "was never set."
                  : "A kernel cannot reach the host's variables or what malloc returns. Allocate "
                    "with cudaMalloc, "
                    "copy with cudaMemcpy, and pass the device's pointer. That goes for a pointer "
                    "inside a struct too.");
}

static void report_stray_access(const MemoryAccess *access, const Region *last_touched) {
    const Region *region = access->region;
    children_check_pointer(access->address, access->code);
    if (!region)
        report_stray(access->address, access->bytes, access->kind, access->code, last_touched);
    if (region->live)
        note_overrun(access);
    else
        report_freed(region, access->kind, access->code);
}

static _Noreturn void report_local_atomic(const void *code) {
    finding_begin(FATAL, "atomic on local memory", at_code(code));
    finding_say("It updates one of the thread's own variables. Atomics work only on global and "
                "shared memory.");
    finding_end_fatal("If no other thread needs it, use plain arithmetic, such as +=. Otherwise "
                      "declare it __shared__.");
}

static void check_local_arrays(const MemoryAccess *access) {
    if (is_atomic(access->kind)) report_local_atomic(access->code);
    const EmuLocal *local = current_stack->locals;
    const void *address = access->address;
    const size_t bytes = access->bytes;
    while (local &&
           !is_within(address, local->base - EMU_REDZONE, local->bytes + (size_t)2 * EMU_REDZONE))
        local = local->outer;
    if (!local) return;
    const ptrdiff_t offset = (const char *)address - local->base;
    if ((offset >= 0 && offset + bytes <= local->bytes) ||
        !finding_begin(WARNING, "out of bounds in a local array", at_code(access->code)))
        return;
    finding_say("It %s element %td of %s, where there are %zu.", access_verb(access->kind),
                offset / (ptrdiff_t)bytes, local->name, local->bytes / bytes);
    finding_end("An array of n elements has the indices 0 to n - 1.");
}

static void report_misaligned(const void *address, size_t alignment, const void *code) {
    const size_t excess = (uintptr_t)address % alignment;
    finding_begin(FATAL, "misaligned access", at_code(code));
    finding_say("This type needs an address that is a multiple of %zu, and this one is %zu bytes "
                "past such a multiple.",
                alignment, excess);
    finding_end_fatal("Cast to a wider type, such as float4, only at an element whose index is a "
                      "multiple of the elements it spans.");
}

// CUDA asks for 32 bytes. Today's GPUs stop only where they lack 16.
static void report_misaligned_tile(size_t excess, size_t row_bytes, const void *code) {
    if (!finding_begin((excess | row_bytes) % 16 ? FATAL : WARNING,
                       "misaligned access to a wmma tile", at_code(code)))
        return;
    if (excess)
        finding_say("Its pointer must be a multiple of 32 bytes, and is %zu past one.", excess);
    if (row_bytes % 16)
        finding_say("Its ldm must span a multiple of 16 bytes, and spans %zu.", row_bytes);
    finding_end("Start each tile at a multiple of 16 halves or 8 floats, and pad rows to a "
                "multiple of 8 halves or 4 floats.");
}

static void report_constant_write(const void *code) {
    finding_begin(FATAL, "write to constant memory", at_code(code));
    finding_end_fatal("Only the host writes __constant__ memory, with cudaMemcpyToSymbol.");
}

LISTENER(.stray_access = report_stray_access, .stack_access = check_local_arrays,
         .misaligned_access = report_misaligned, .misaligned_tile = report_misaligned_tile,
         .grid_ended = end_grid, .finding_raised = report_before,
         .constant_written = report_constant_write);
