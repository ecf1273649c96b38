// Compares the current kernel's result with the reference, and shows where a wrong one is wrong.
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../base/whole_file.h"
#include "../display/png_file.h"
#include "mismatch.h"
#include "output.h"
#include "state.h"
#include "trace.h"

enum { PIXEL_BYTES = 4 };

PRINTF_LIKE(1) static void fail_row(const char *format, ...) {
    Row *row = demo_run.row;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->reason, sizeof row->reason, format, arguments);
    va_end(arguments);
    row->status = FAILED;
    console_note("%s is wrong%s: %s", row->kernel->name, demo_run.rechecking ? " after timing" : "",
                 row->reason);
}

static void fail_for_no_output(void) {
    demo_run.row->max_error = INFINITY;
    demo_run.row->wrote_nothing = true;
    if (has_traits(demo_run.row->kernel, DEMO_EXERCISE))
        fail_row("it wrote nothing. Write your kernel and its launch in %s/exercise.cuh",
                 demo_run.demo->folder ? demo_run.demo->folder : demo_run.demo->name);
    else
        fail_row("it wrote nothing");
}

// The checks that every kind of result gets. Returns false if there is no result to compare.
static bool start_check(double tolerance) {
    Row *row = demo_run.row;
    if (row->status == FAILED) return false; // by an earlier output
    HANDLE_ERROR(cudaGetLastError());        // in case the launch did not look
    HANDLE_ERROR(cudaDeviceSynchronize());
    state_time_copies(false);
    demo_run.checked_run_seconds = console_seconds() - demo_run.launched_at;
    if (demo_run.runs_only_sample) {
        row->status = SKIPPED;
        snprintf(row->reason, sizeof row->reason, "only a sample ran, so it is not checked");
        return false;
    }
    row->status = PASSED;
    row->tolerance = fmax(row->tolerance, tolerance); // the widest, of several results
    const char *breach = output_breached_guard();
    if (breach)
        fail_row("it wrote %s of its output%s", breach,
                 has_traits(row->kernel, DEMO_EXERCISE) ? "" : "; --sanitize finds the line");
    if (has_traits(row->kernel, DEMO_ONLY_FILLS)) {
        if (!output_is_all(DEMO_FILL_BYTE)) fail_row("it did not fill its output");
        return false;
    }
    if (!output_is_all(POISON)) return true;

    fail_for_no_output();
    return false;
}

static void send_to_grader(Compared compared) {
    output_send_to_grader(compared.type == ELEMENT_SUM);
    const size_t bytes = compared.count * element_bytes(compared.type);
    ArrayLabel label = {.role = ROLE_RESULT,
                        .type = compared.type,
                        .sides = compared.sides,
                        .tolerance = compared.tolerance};
    snprintf(label.name, sizeof label.name, "%s", demo_run.result_name ?: "");
    trace_send(label, compared.result, bytes);
    label.role = ROLE_EXPECTED;
    trace_send(label, compared.expected, bytes);
}

void demo_result_has_width(size_t width) {
    demo_run.result_width = width;
}

void demo_result_has_name(const char *name) {
    demo_run.result_name = name;
}

// A matrix's result may have another shape than its input, so there the example must say.
static Sides sides_of_result(size_t count) {
    const DemoSettings *settings = &demo_run.settings;
    const size_t width = (size_t)settings->width, height = (size_t)settings->height;
    if (demo_run.result_width) return (Sides){.width = demo_run.result_width};
    if (demo_run.demo->shape == DEMO_HEADS) return (Sides){width, height, (size_t)settings->heads};
    return (Sides){.width =
                       demo_run.demo->shape != DEMO_MATRIX && count == width * height ? width : 0};
}

// Returns whether any element was compared and found wrong.
static bool check_elements(ElementType type, const void *result, const void *expected, size_t count,
                           Tolerance tolerance) {
    const Compared compared = {type, result, expected, count, sides_of_result(count), tolerance};
    send_to_grader(compared);
    if (!start_check(fmax(tolerance.absolute, tolerance.relative))) return false;
    const Mismatch mismatch = mismatch_find(compared);
    demo_run.row->max_error = fmax(demo_run.row->max_error, mismatch.found.max_error);
    if (mismatch.found.wrong == 0) return false;
    if (output_is_as_it_started()) {
        fail_for_no_output();
        return false;
    }
    if (demo_run.result_name)
        fail_row("%s: %s", demo_run.result_name, mismatch.summary);
    else
        fail_row("%s", mismatch.summary);
    fputs(mismatch.first, stderr);
    trace_wrong_result((const char *)result + *mismatch.found.first_wrong * element_bytes(type),
                       mismatch_in_full(&mismatch));
    return true;
}

// The expected picture, dimmed, with each wrong pixel in magenta.
static void save_difference(const unsigned char *result, const unsigned char *expected,
                            int levels) {
    static const unsigned char magenta[] = {255, 0, 255};
    const DemoSettings *settings = &demo_run.settings;
    const DisplayPicture difference = {malloc(settings->count * PIXEL_BYTES), settings->width,
                                       settings->height};
    if (!difference.pixels) return;
    for (size_t at = 0; at < settings->count * PIXEL_BYTES; at += PIXEL_BYTES) {
        const bool wrong = element_error(ELEMENT_PIXEL, result + at, expected + at) > levels;
        for (int colour = 0; colour < 3; colour++)
            difference.pixels[at + colour] = wrong ? magenta[colour] : expected[at + colour] / 3;
    }

    const char *beside = display_settings.output ? display_settings.output : "";
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%.*s%s-difference.png", (int)(basename(beside) - beside), beside,
             demo_run.demo->name);
    const bool is_input = display_settings.input && is_same_file(path, display_settings.input);
    const int error = is_input ? EEXIST : png_file_save(path, difference);
    if (error)
        console_note("cannot write %s: %s", path, strerror(error));
    else
        fprintf(stderr, "  %s shows the wrong pixels in magenta\n", path);
    free(difference.pixels);
}

void demo_check_ints(const int *result, const int *expected, size_t count) {
    check_elements(ELEMENT_INT, result, expected, count, (Tolerance){0});
}

void demo_check_floats(const float *result, const float *expected, size_t count) {
    check_elements(ELEMENT_FLOAT, result, expected, count, (Tolerance){0});
}

void demo_check_floats_within(const float *result, const float *expected, size_t count,
                              double tolerance) {
    check_elements(ELEMENT_FLOAT, result, expected, count, (Tolerance){tolerance, 0});
}

void demo_check_floats_relative(const float *result, const float *expected, size_t count,
                                double share_of_each) {
    check_elements(ELEMENT_FLOAT, result, expected, count, (Tolerance){0, share_of_each});
}

void demo_check_bfloat16s(const void *result, const void *expected, size_t count,
                          double tolerance) {
    check_elements(ELEMENT_BFLOAT16, result, expected, count, (Tolerance){tolerance, 0x1p-7});
}

double demo_rounding_error(double roundings, double magnitude) {
    return fmin(roundings, 4 * sqrt(roundings)) * magnitude * 0x1p-24;
}

void demo_check_picture(const unsigned char *result, const unsigned char *expected, int levels) {
    const bool may_write = display_settings.output || !display_settings.unseen;
    if (check_elements(ELEMENT_PIXEL, result, expected, demo_run.settings.count,
                       (Tolerance){levels, 0}) &&
        may_write && has_traits(demo_run.row->kernel, DEMO_EXERCISE))
        save_difference(result, expected, levels);
}

void demo_check_sum(double result, double expected, double relative_tolerance) {
    Row *row = demo_run.row;
    const bool changed = demo_run.rechecking && result != row->value;
    const Compared compared = {ELEMENT_SUM, &result, &expected, 1, {0}, {0, relative_tolerance}};
    send_to_grader(compared);
    if (!start_check(relative_tolerance)) return;
    row->has_value = true;
    row->value = result;
    row->reference = expected;
    row->max_error = result == expected ? 0
                     : isnan(result)    ? INFINITY
                                        : fabs((result - expected) / expected);
    const Mismatch mismatch = mismatch_find(compared);
    if (mismatch.found.wrong) trace_wrong_result(NULL, mismatch.summary);
    if (mismatch.found.wrong)
        fail_row("%s", mismatch.summary);
    else if (changed && !has_traits(row->kernel, DEMO_EXERCISE))
        fail_row("two runs gave different bits");
}
