#include "children.h"

#include "device/memory/region_table.h"
#include "device/threads/scheduler.h"
#include "kernels.h"

// `waiting` is a stack, whose last is the next to run.
static ARRAY_OF(Operation) fresh, waiting;

static void check_arguments(const Operation *launch) {
    const EmuKernel *kernel = &launch->grid.kernel->described;
    for (unsigned i = 0; i < kernel->parameter_count; i++) {
        const void *pointer =
            kernel->parameters[i].target.bytes ? *(void *const *)launch->grid.arguments[i] : NULL;
        const int space =
            pointer && emu_block->is_instrumented ? emu_space_of(pointer) : EMU_DEVICE;
        if (space != EMU_SHARED && space >= 0) continue;
        finding_begin(FATAL, "parent's own memory given to a child", launch->work.place);
        finding_say("Argument %u of %s points to a local or a __shared__ variable.", i + 1,
                    kernel->name);
        finding_end_fatal(
            "A child may outlive its parent's block. Pass the value, or global memory.");
    }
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
    check_arguments(launch);
    block_has_side_effect();
    Operation kept = *launch;
    operation_keep_arguments(&kept);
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
