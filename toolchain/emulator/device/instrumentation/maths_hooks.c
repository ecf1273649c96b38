#include "maths_hooks.h"

#include <emu/checked_maths.h>
#include <math.h>

#include "device/threads/block.h"

static void observe(NonFinite what) {
    const double a = what.operands[0], b = what.operands[1];
    const bool is_new = isnan(what.result) ? !isunordered(a, b) : isfinite(a) && isfinite(b);
    if (is_new && emu_block) ANNOUNCE_IN(emu_block, non_finite_made, &what);
}

// A mask such as -1e9 is meant to be as low as the type can go.
void emu_overflowed(double value, bool is_half, bool is_arithmetic) {
    if (value > -1e9)
        observe((NonFinite){
            is_half ? "half" : "bfloat16", 1, {value}, copysign(INFINITY, value), is_arithmetic});
}

void emu_made_fp8(double value, double result) {
    if (isnan(value)) emu_nan_converted();
    if (!isfinite(result)) observe((NonFinite){"FP8", 1, {value}, result, false});
}

void emu_nan_converted(void) {
    if (emu_block) ANNOUNCE_IN(emu_block, nan_converted);
}

// ladder-cc points the instrumented pass's calls of the C library's functions at these.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define HOOK(T, name, count, parameters, ...)                                                      \
    T emu_checked_##name parameters {                                                              \
        const T result = name(__VA_ARGS__);                                                        \
        if (!isfinite(result)) observe((NonFinite){#name, count, {__VA_ARGS__}, result, 0});       \
        return result;                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define OF_ONE(name) HOOK(double, name, 1, (double x), x) HOOK(float, name##f, 1, (float x), x)
#define OF_TWO(name)                                                                               \
    HOOK(double, name, 2, (double x, double y), x, y)                                              \
    HOOK(float, name##f, 2, (float x, float y), x, y)
EMU_CHECKED_MATHS(OF_ONE, OF_TWO)
