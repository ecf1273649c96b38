#include "children.h"

#include "device/memory/region_table.h"
#include "device/threads/scheduler.h"
#include "kernels.h"

// `waiting` is a stack, whose last is the next to run.
static ARRAY_OF(Operation) fresh, waiting;

// A child may be given a pointer to its parent's own memory, but may not follow it. Such a pointer
// is moved to addresses where nothing is.
static const uintptr_t PARENTS_MEMORY = 1ull << 46, PARENTS_BYTES = 1ull << 32;

static void move_parents_pointers(const Operation *launch) {
    const EmuKernel *kernel = &launch->grid.kernel->described;
    for (unsigned i = 0; emu_block->is_instrumented && i < kernel->parameter_count; i++) {
        void **pointer = launch->grid.arguments[i];
        const int space =
            kernel->parameters[i].target.bytes && *pointer ? emu_space_of(*pointer) : EMU_DEVICE;
        if (space == EMU_SHARED || space < 0)
            *pointer = (void *)(PARENTS_MEMORY + (uintptr_t)*pointer % PARENTS_BYTES);
    }
}

void children_check_pointer(const void *address, const void *code) {
    if (!is_within(address, (const void *)PARENTS_MEMORY, PARENTS_BYTES)) return;
    finding_begin(FATAL, "parent's own memory given to a child",
                  at_site(emu_block->grid->launch.site));
    finding_say("At %s it follows a pointer to a local or a __shared__ variable of its parent's.",
                place_text(at_code(code)).text);
    finding_end_fatal("A child may outlive its parent's block. Pass the value, or global memory.");
}

void children_add(const Operation *launch, const char *fault) {
    if (fault) {
        emu_block->last_error = cudaErrorInvalidConfiguration;
        if (!is_observed() || !finding_begin(WARNING, "a launch failed", launch->work.place))
            return;
        finding_say("%s did not run: %s.", launch->work.name, fault);
        finding_end("A kernel can call cudaGetLastError() after its launch, as the host does.");
        return;
    }
    block_has_side_effect();
    Operation kept = *launch;
    operation_keep_arguments(&kept);
    move_parents_pointers(&kept);
    region_table_lock();
    *APPEND(fresh) = kept;
    region_table_unlock();
}

bool children_were_launched(void) {
    return fresh.count > 0;
}

static void stack_fresh(bool tail_launches) {
    for (size_t i = fresh.count; i-- > 0;)
        if ((fresh.items[i].grid.launch.stream == cudaStreamTailLaunch) == tail_launches)
            *APPEND(waiting) = fresh.items[i];
}

bool children_take_next(Operation *launch) {
    stack_fresh(true);
    stack_fresh(false);
    fresh.count = 0;
    if (waiting.count == 0) return false;
    *launch = waiting.items[--waiting.count];
    return true;
}
