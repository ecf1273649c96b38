#include "drawing.h"

#include "options.h"
#include "screen.h"

bool drawings_are_wanted(void) {
    return !options.check && (!options.is_class || options.feedback);
}

static size_t size_of(const Trial *trial) {
    const Sizes sizes = trace_sizes(&trial->reference);
    return sizes.inputs + sizes.outputs;
}

static const Trial *smallest_untried(const Task *task, const bool *is_tried) {
    const Trial *smallest = NULL;
    for (size_t i = 0; i < task->trial_count; i++) {
        const Trial *trial = &task->trials[i];
        if (is_tried[i] || trial->is_hidden || (options.trial && options.trial != (long)i + 1))
            continue;
        if (!smallest || size_of(trial) < size_of(smallest)) smallest = trial;
    }
    return smallest;
}

DrawnTrial draw_smallest_failure(const Answer *answer) {
    bool is_tried[MAX_TRIALS] = {0};
    for (const Trial *trial; (trial = smallest_untried(answer->task, is_tried));) {
        is_tried[trial - answer->task->trials] = true;
        const Verdict verdict = judge(answer, trial, FOR_RESULT);
        if (!verdict.reason) continue;
        if (verdict.is_over_a_cap || verdict.breaks_a_rule) break;
        const Ending ending =
            program_draw(answer->task, answer->folder, trial, verdict.first_wrong);
        const Trace trace = trace_read(ending.sent, ending.key);
        const Entry *page = trace_first(&trace, EMU_ENTRY_DRAWING);
        return (DrawnTrial){trial,
                            page && !trace.is_forged ? screen_restore(page->bytes.data) : NULL};
    }
    return (DrawnTrial){0};
}
