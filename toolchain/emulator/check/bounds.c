#include "bounds.h"

#include <link.h>

#include "memory/protection.h"
#include "runtime/shared.h"
#include "runtime/variables.h"
#include "threads/block.h"

enum { NULL_PAGES = 64 << 10, MAX_SEGMENTS = 16 };

// A GPU maps memory in pages of this size, so a nearer overrun usually goes unpunished.
enum { GPU_PAGE_BYTES = 2 << 20, SHARED_GRAIN = 1 << 10 };

// The program's literals and constants, and the references that the rewriter adds.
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
    return variables_is_reference(address);
}

// A guard mends the overrun only if the element is the thread's own, in a block that is cut short.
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

Region *bounds_check(const void *address, size_t bytes, AccessKind kind, const void *code,
                     const Region *latest) {
    if (!arena_holds(address)) {
        if (is_constant(address)) return NULL;
        Region *registered = regions_containing(address);
        if (registered && region_holds(registered, address, bytes)) return registered;
        report_stray(address, bytes, kind, code, latest);
    }
    const Region *region = arena_region_near(address);
    if (!region) report_stray(address, bytes, kind, code, latest);
    if (region->live)
        report_overrun(region, address, bytes, kind, code);
    else
        report_freed(region, kind, code);
    return NULL;
}

void bounds_check_locals(const EmuLocal *local, const void *address, size_t bytes, AccessKind kind,
                         const void *code) {
    while (local &&
           !is_within(address, local->base - EMU_REDZONE, local->bytes + (size_t)2 * EMU_REDZONE))
        local = local->outer;
    if (!local) return;
    const ptrdiff_t offset = (const char *)address - local->base;
    if ((offset >= 0 && offset + bytes <= local->bytes) ||
        !finding_begin(WARNING, "out of bounds in a local array", at_code(code)))
        return;
    finding_say("It %s element %td of %s, where there are %zu.", access_verb(kind),
                offset / (ptrdiff_t)bytes, local->name, local->bytes / bytes);
    finding_end("An array of n elements has the indices 0 to n - 1.");
}

void bounds_check_alignment(const void *address, size_t alignment, const void *code) {
    const size_t excess = (uintptr_t)address % alignment;
    if (excess == 0) return;
    finding_begin(FATAL, "misaligned access", at_code(code));
    finding_say("This type needs an address that is a multiple of %zu, and this one is %zu bytes "
                "past such a multiple.",
                alignment, excess);
    finding_end_fatal("Cast to a wider type, such as float4, only at an element whose index is a "
                      "multiple of the elements it spans.");
}

void bounds_report_constant_write(const void *code) {
    finding_begin(FATAL, "write to constant memory", at_code(code));
    finding_end_fatal("Only the host writes __constant__ memory, with cudaMemcpyToSymbol.");
}
