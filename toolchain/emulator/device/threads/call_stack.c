#include "call_stack.h"

_Thread_local ThreadStack thread_stack;
_Thread_local CallStack *current_stack;

static const Frame *next_call(const CallStack *stack, const Frame *frame) {
    while (frame < stack->top && frame->is_loop)
        frame++;
    return frame;
}

void call_stack_find_fork(const CallStack *a, const CallStack *b, const void **call_a,
                          const void **call_b) {
    const Frame *in_a = a->frames, *in_b = b->frames;
    while (in_a < a->top && in_b < b->top && in_a->code == in_b->code) {
        in_a = next_call(a, in_a + 1);
        in_b = next_call(b, in_b + 1);
    }
    *call_a = in_a->code;
    *call_b = in_b->code;
}
