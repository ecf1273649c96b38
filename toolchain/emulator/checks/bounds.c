// Reports a kernel's access to memory that it may not touch.
#include "device/memory/protection.h"
#include "device/memory/shared.h"
#include "device/threads/block.h"
#include "device/threads/call_stack.h"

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

static const char *advice_for(const Region *region, ptrdiff_t element, size_t bytes) {
    const size_t count = region->bytes / bytes, threads = volume(gridDim) * volume(blockDim);
    if (region == shared_dynamic_region())
        return region->bytes == 0
                   ? "An extern __shared__ array gets its size from the launch: kernel<<<blocks, "
                     "threads, bytes>>>."
                   : "The launch's third value counts bytes, for each block: n * sizeof(element).";
    if (element < 0) return "The index is negative. Treat the first elements as a special case.";
    if (region->made_at && bytes > 1 && threads >= region->bytes &&
        threads < region->bytes + volume(blockDim))
        return "cudaMalloc and cudaMemcpy count bytes, not elements: ask for n * sizeof(element).";
    if (region->kind == EMU_SHARED)
        return "Make the array as large as the block needs, or mend the index.";
    if (lacks_a_guard(element, count))
        return "The grid has more threads than there are elements, so guard the access: if (i < "
               "n).";
    return (size_t)element == count ? "That is one past the end. Look for <= where < is meant, or "
                                      "for a neighbour such as i + 1."
                                    : "Check the index, and the size that was asked for.";
}

static void report_overrun(const Region *region, const void *address, size_t bytes, AccessKind kind,
                           const void *code) {
    const ptrdiff_t offset = (const char *)address - region->base,
                    element = offset / (ptrdiff_t)bytes;
    const Grid *grid = emu_block->grid;
    const bool is_shared = region->kind == EMU_SHARED;
    const size_t distance = offset < 0 ? (size_t)-offset : (size_t)offset + bytes - region->bytes;
    const size_t all_shared = grid->kernel->static_shared_bytes + grid->launch.shared_bytes;
    const size_t slack = !is_shared ? GPU_PAGE_BYTES : all_shared ? SHARED_GRAIN + all_shared : 0;
    const Span *span = arena_span(address);
    const bool stops =
        distance > slack || !is_within((const char *)address + bytes - 1, span->start, span->bytes);
    protection_open_at(address);
    if (!finding_begin(stops ? FATAL : WARNING,
                       is_shared                               ? "out of bounds in shared memory"
                       : region->kind == EMU_CONSTANT_VARIABLE ? "out of bounds in constant memory"
                                                               : "out of bounds in global memory",
                       at_code(code)))
        return;
    finding_say("It %s %zu bytes at offset %td of %s: element %td, where there are %zu.",
                access_verb(kind), bytes, offset, region_text(region).text, element,
                region->bytes / bytes);
    region_say_origin(region);
    finding_say("The launch, at %s, has %s blocks of %s threads.",
                place_text(at_site(grid->launch.site)).text,
                index_text(make_uint3(gridDim.x, gridDim.y, gridDim.z)).text,
                index_text(make_uint3(blockDim.x, blockDim.y, blockDim.z)).text);
    finding_end(advice_for(region, element, bytes));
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
    if (!region)
        report_stray(access->address, access->bytes, access->kind, access->code, last_touched);
    if (region->live)
        report_overrun(region, access->address, access->bytes, access->kind, access->code);
    else
        report_freed(region, access->kind, access->code);
}

static void check_local_arrays(const MemoryAccess *access) {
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

static void report_constant_write(const void *code) {
    finding_begin(FATAL, "write to constant memory", at_code(code));
    finding_end_fatal("Only the host writes __constant__ memory, with cudaMemcpyToSymbol.");
}

LISTENER(.stray_access = report_stray_access, .stack_access = check_local_arrays,
         .misaligned_access = report_misaligned, .constant_written = report_constant_write);
