#include "block_primitives.h"

#include "device/threads/block.h"
#include "events/finding.h"
#include "events/source_line.h"

static bool is_at_fault;

// A block may be smaller than it was said to be, if each call says how many threads have items.
static struct {
    dim3 shape;
    const void *code;
} too_large;

static void start_grid(const Grid *grid) {
    (void)grid;
    is_at_fault = false;
    too_large.code = NULL;
}

static void report_shape(dim3 given, const void *code) {
    is_at_fault = true;
    if (!finding_begin(WARNING, "block primitive told the wrong shape", at_code(code))) return;
    finding_say(
        "Its template arguments say that a block has %s threads, and the launch, at %s, has %s.",
        index_text(make_uint3(given.x, given.y, given.z)).text,
        place_text(at_site(emu_block->grid->launch.site)).text,
        index_text(make_uint3(blockDim.x, blockDim.y, blockDim.z)).text);
    finding_end("Make the two agree. The block's y and z come after the algorithm, as in "
                "BlockReduce<int, 16, cub::BLOCK_REDUCE_WARP_REDUCTIONS, 16>.");
}

// CUB's own kernels know what they are doing.
static void check_shape(dim3 given) {
    const unsigned rank = (given.z > 1 ? threadIdx.z * given.x * given.y : 0) +
                          (given.y > 1 ? threadIdx.y * given.x : 0) + threadIdx.x;
    const bool is_wrong = rank != emu_block->thread->number || rank >= volume(given),
               is_first_small = volume(given) > volume(blockDim) && !too_large.code;
    const void *code =
        !is_at_fault && (is_wrong || is_first_small) ? source_line_nearest_call() : NULL;
    if (code && is_wrong) report_shape(given, code);
    if (code && !is_wrong) too_large.shape = given, too_large.code = code;
}

bool block_primitives_explain_unwritten(void) {
    if (too_large.code) report_shape(too_large.shape, too_large.code);
    return is_at_fault;
}

bool block_primitives_are_at_fault(void) {
    return is_at_fault;
}

static void report_storage(const char *name, EmuSite site) {
    if (volume(blockDim) == 1) return;
    is_at_fault = true;
    if (!finding_begin(WARNING, "block primitive given private storage", at_site(site))) return;
    finding_say("Each thread has its own %s, so none sees what the others put there.", name);
    finding_end("Declare it __shared__.");
}

LISTENER(.grid_starting = start_grid, .block_shape_given = check_shape,
         .storage_made_private = report_storage);
