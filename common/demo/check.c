// Gives the current kernel its verdict, and shows where a wrong result is wrong.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../display/png_file.h"
#include "compare.h"
#include "numbers.h"
#include "output.h"
#include "state.h"

CONSOLE_FORMAT(1) static void fail_row(const char *format, ...) {
    Row *row = demo_run.row;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->reason, sizeof row->reason, format, arguments);
    va_end(arguments);
    row->verdict = FAILED;
    console_note("%s is wrong%s: %s", row->kernel->name, demo_run.rechecking ? " after timing" : "",
                 row->reason);
}

static void fail_for_no_output(void) {
    demo_run.row->max_error = INFINITY;
    if (has_traits(demo_run.row->kernel, DEMO_EXERCISE))
        fail_row("it wrote nothing. Write your kernel and its launch in %s/exercise.cuh",
                 demo_run.demo->folder ? demo_run.demo->folder : demo_run.demo->name);
    else
        fail_row("it wrote nothing");
}

// The checks that every kind of result gets. Returns false if there is no result to compare.
static bool start_check(double tolerance) {
    Row *row = demo_run.row;
    if (row->verdict == FAILED) return false; // by an earlier output
    HANDLE_ERROR(cudaGetLastError());         // in case the launch did not look
    HANDLE_ERROR(cudaDeviceSynchronize());
    demo_run.checked_run_seconds = console_seconds() - demo_run.launched_at;
    row->verdict = PASSED;
    row->tolerance = tolerance;
    const char *breach = output_breached_guard();
    if (breach) fail_row("it wrote %s of its output; --sanitize finds the line", breach);
    if (has_traits(row->kernel, DEMO_ONLY_FILLS)) {
        if (!output_is_all(DEMO_FILL_BYTE)) fail_row("it did not fill its output");
        return false;
    }
    if (!output_is_all(POISON)) return true;

    fail_for_no_output();
    return false;
}

static Words words_for_element(ElementType type, const void *array, size_t i) {
    const unsigned char *at = (const unsigned char *)array + i * ELEMENT_BYTES;
    Words words = {"nothing (never written)"};
    if (at[0] == POISON && memcmp(at, at + 1, ELEMENT_BYTES - 1) == 0) return words;
    if (type == ELEMENT_INT) snprintf(words.text, sizeof words.text, "%d", *(const int *)at);
    if (type == ELEMENT_FLOAT) snprintf(words.text, sizeof words.text, "%.9g", *(const float *)at);
    if (type == ELEMENT_PIXEL)
        snprintf(words.text, sizeof words.text, "(%d, %d, %d, %d)", at[0], at[1], at[2], at[3]);
    return words;
}

// Returns whether any element was compared and found wrong.
static bool check_elements(ElementType type, const void *result, const void *expected, size_t count,
                           double tolerance) {
    if (!start_check(tolerance)) return false;
    const Comparison found = compare(type, result, expected, count, tolerance);
    demo_run.row->max_error = found.max_error;
    if (found.wrong == 0) return false;
    if (output_is_as_it_started()) {
        fail_for_no_output();
        return false;
    }

    fail_row("%s of %s %s differ from the CPU's%s", words_for_count(found.wrong).text,
             words_for_count(count).text, type == ELEMENT_PIXEL ? "pixels" : "elements",
             found.unwritten == found.wrong ? ": they were never written" : "");
    for (size_t k = 0; k < found.wrong && k < MISMATCHES_KEPT; k++) {
        const size_t i = found.first_wrong[k], width = (size_t)demo_run.settings.width;
        if (type == ELEMENT_PIXEL)
            fprintf(stderr, "  at (%zu, %zu)", i % width, i / width);
        else
            fprintf(stderr, "  at [%zu]", i);
        fprintf(stderr, ": got %s, expected %s\n", words_for_element(type, result, i).text,
                words_for_element(type, expected, i).text);
    }
    return true;
}

// The expected picture, dimmed, with each wrong pixel in magenta.
static void save_difference(const unsigned char *result, const unsigned char *expected,
                            int levels) {
    static const unsigned char magenta[] = {255, 0, 255};
    const DemoSettings *settings = &demo_run.settings;
    const DisplayPicture difference = {malloc(settings->count * ELEMENT_BYTES), settings->width,
                                       settings->height};
    if (!difference.pixels) return;
    for (size_t at = 0; at < settings->count * ELEMENT_BYTES; at += ELEMENT_BYTES) {
        const bool wrong = element_error(ELEMENT_PIXEL, result + at, expected + at) > levels;
        for (int colour = 0; colour < 3; colour++)
            difference.pixels[at + colour] = wrong ? magenta[colour] : expected[at + colour] / 3;
    }

    const char *beside = display_settings.output ? display_settings.output : "";
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%.*s%s-difference.png", (int)(basename(beside) - beside), beside,
             demo_run.demo->name);
    const int error = png_file_save(path, difference);
    if (error)
        console_note("cannot write %s: %s", path, strerror(error));
    else
        fprintf(stderr, "  %s shows the wrong pixels in magenta\n", path);
    free(difference.pixels);
}

void demo_check_ints(const int *result, const int *expected, size_t count) {
    check_elements(ELEMENT_INT, result, expected, count, 0);
}

void demo_check_floats(const float *result, const float *expected, size_t count) {
    check_elements(ELEMENT_FLOAT, result, expected, count, 0);
}

void demo_check_floats_within(const float *result, const float *expected, size_t count,
                              double tolerance) {
    check_elements(ELEMENT_FLOAT, result, expected, count, tolerance);
}

double demo_rounding_error(double roundings, double magnitude) {
    return fmin(roundings, 4 * sqrt(roundings)) * magnitude * 0x1p-24;
}

void demo_check_picture(const unsigned char *result, const unsigned char *expected, int levels) {
    const bool may_write = display_settings.output || !display_settings.unseen;
    if (check_elements(ELEMENT_PIXEL, result, expected, demo_run.settings.count, levels) &&
        may_write && has_traits(demo_run.row->kernel, DEMO_EXERCISE))
        save_difference(result, expected, levels);
}

void demo_check_sum(double result, double expected, double relative_tolerance) {
    Row *row = demo_run.row;
    const bool changed = demo_run.rechecking && result != row->value;
    if (!start_check(relative_tolerance)) return;
    row->has_value = true;
    row->value = result;
    row->reference = expected;
    row->max_error = result == expected ? 0
                     : isnan(result)    ? INFINITY
                                        : fabs((result - expected) / expected);
    if (row->max_error > relative_tolerance)
        fail_row(
            "got %.15g, expected %.15g: a relative error of %.2g, where rounding explains %.2g",
            result, expected, row->max_error, relative_tolerance);
    else if (changed && !has_traits(row->kernel, DEMO_EXERCISE))
        fail_row("two runs gave different bits");
}
