// Reports copies and fills that count elements where CUDA counts bytes.
#include "runtime/call.h"
#include "runtime/copies.h"

static void check_whole_elements(const CopyRequest *request) {
    const EmuType element = request->to.element;
    if (element.bytes < 2 || element.bytes != request->from.element.bytes || element.is_struct ||
        request->extent.width % element.bytes == 0 ||
        !finding_begin(WARNING, "copy of part of an element", call_place()))
        return;
    finding_say("It copies %zu bytes, and an element has %u.", request->extent.width,
                element.bytes);
    finding_end("The size counts bytes, not elements: give n * sizeof(element).");
}

static void check_fill_value(double value, bool is_real, const void *code) {
    const uint32_t bits = (uint32_t)(int64_t)value;
    const bool is_as_meant =
        is_real ? value == 0
                : (value >= -128 && value <= 255) || bits == (bits & 0xFF) * 0x01010101u;
    if (is_as_meant || !finding_begin(NOTE, "cudaMemset sets bytes", at_code(code))) return;
    finding_say(
        "It is given %s%.10g, and sets every byte to 0x%02X. No element becomes that value.",
        is_real ? "the float " : "", value, bits & 0xFF);
    finding_end(
        "For any value but 0, fill the array with a small kernel, or copy it from the host.");
}

LISTENER(.copy_requested = check_whole_elements, .fill_value_given = check_fill_value);
