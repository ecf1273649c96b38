// Reports indices and arithmetic that C leaves undefined, or that differ between a CPU and a GPU.
#include <math.h>
#include <string.h>

#include "device/instrumentation/undefined_behaviour_hooks.h"
#include "events/finding.h"
#include "events/listener.h"

static void report_index(const UndefinedBehaviour *what) {
    const char *size = strchr(what->type, '[');
    const bool is_open_ended =
        size && (strncmp(size, "[1]'", 4) == 0 || strncmp(size, "[0]'", 4) == 0);
    if (is_open_ended || !finding_begin(WARNING, "out of bounds in an array", at_code(what->code)))
        return;
    finding_say("The index is %lld, in an array of type %s.", what->right, what->type);
    finding_end("An array of n elements has the indices 0 to n - 1.");
}

static void report_overflow(const UndefinedBehaviour *what) {
    // (1 << lane) - 1 is the usual mask of the lower lanes, and wraps to the right value.
    const bool is_lane_mask = what->bits == 32 && what->left == INT32_MIN &&
                              what->right == (what->operation == '-' ? 1 : -1) &&
                              strchr("+-", what->operation);
    if (is_lane_mask) return;
    // A GPU wraps round too, and an example checks for itself whether the result is right.
    if (!finding_begin(emu_settings.is_example ? NOTE : WARNING, "integer overflow",
                       at_code(what->code)))
        return;
    finding_say("%lld %c %lld does not fit in %s, so the result is wrong.", what->left,
                what->operation, what->right, what->type);
    finding_end(
        "Widen an operand first, as in (size_t)row * width. If it is meant to wrap, use unsigned.");
}

static void report_shift(const UndefinedBehaviour *what) {
    if (!finding_begin(WARNING, "shift whose value differs on a GPU", at_code(what->code))) return;
    finding_say("It shifts %u bits by %lld. A GPU shifts all of them out, and a CPU may not.",
                what->bits, what->right);
    finding_end("Keep the count below the width. For a mask of n lanes, write (unsigned)((1ull << "
                "n) - 1).");
}

// A CPU and a GPU both convert to a char or a short by way of 32 bits, so there they agree.
static void report_cast(const UndefinedBehaviour *what) {
    if (what->bits < 32 && fabs(what->real) < 0x1p31 && (what->is_signed || what->real >= 0))
        return;
    if (!finding_begin(WARNING, "cast whose value differs on a GPU", at_code(what->code))) return;
    finding_say("%g does not fit in %s. A GPU clamps such a value, and a CPU may not.", what->real,
                what->type);
    finding_end(isnan(what->real)
                    ? "The cast is not the cause. Find where the NaN is made, such as by 0 / 0."
                    : "Bring it into range first, with fminf and fmaxf, or cast to a wider or a "
                      "signed type.");
}

static void report_wrap(const UndefinedBehaviour *what) {
    if (!finding_begin(NOTE, "an index wraps round before it is widened", at_code(what->code)))
        return;
    finding_say("The right side is worked out in 32 bits, and so gives %llu in place of %llu.",
                (unsigned long long)what->left, (unsigned long long)what->right);
    finding_end("Widen an operand first, as in (size_t)blockIdx.x * blockDim.x.");
}

static void report(const UndefinedBehaviour *what) {
    switch (what->kind) {
    case INDEX_OUT_OF_BOUNDS: report_index(what); break;
    case SIGNED_OVERFLOW: report_overflow(what); break;
    case SHIFT_TOO_FAR: report_shift(what); break;
    case CAST_OUT_OF_RANGE: report_cast(what); break;
    case INDEX_WRAPPED: report_wrap(what); break;
    }
}

LISTENER(.undefined_behaviour = report);
