#include "arrays.h"

#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../base/console.h"
#include "../book/errors.h"
#include "../demo/trace.h"

enum { MAX_OUTPUTS = 8 };

typedef struct Output {
    ArrayLabel label;
    void *host, *given, *start;
    size_t bytes;
    bool is_checked;
} Output;

static struct {
    char **arguments;
    bool is_reference, is_checker, is_on_device;
    unsigned short random_state[3];
    Output outputs[MAX_OUTPUTS];
    int output_count;
} trial;

static const char *value_of(const char *name) {
    const size_t length = strlen(name);
    for (char **argument = trial.arguments; argument && *argument; argument++)
        if (strncmp(*argument, name, length) == 0 && (*argument)[length] == '=')
            return *argument + length + 1;
    console_fail(EXIT_BAD_USAGE, "the trial's line gives no %s=...", name);
}

double trial_real(const char *name) {
    char *end;
    const char *text = value_of(name);
    const double value = strtod(text, &end);
    if (end == text || *end || !isfinite(value))
        console_fail(EXIT_BAD_USAGE, "%s=%s is no number", name, text);
    return value;
}

int trial_int(const char *name) {
    const double value = trial_real(name);
    if (value != floor(value) || fabs(value) > INT_MAX)
        console_fail(EXIT_BAD_USAGE, "%s=%s is no int", name, value_of(name));
    return (int)value;
}

// The grader adds --seed=N to the trial's line, and --role=answer, reference or checker.
// A checker's run is the reference's, with the answer's results in files beside it.
void trial_start(int argc, char **argv, TrialMemory memory) {
    trial.arguments = argv + (argc > 0);
    trial.is_reference = strcmp(value_of("--role"), "answer") != 0;
    trial.is_checker = strcmp(value_of("--role"), "checker") == 0;
    trial.is_on_device = memory == TRIAL_ON_DEVICE && !trial.is_reference;
    const uint64_t mixed = (strtoull(value_of("--seed"), NULL, 10) + 1) * 0x9E3779B97F4A7C15;
    for (int i = 0; i < 3; i++)
        trial.random_state[i] = (unsigned short)(mixed >> 16 * (i + 1));
    trace_launches();
}

// POSIX fixes this generator's sequence, so it is the same on every machine.
double trial_random(void) {
    return erand48(trial.random_state);
}

void *trial_must_exist(void *memory) {
    if (!memory) console_fail(EXIT_FAILURE, "the host has no room for the trial's arrays");
    return memory;
}

void trial_fill(void *array, TrialType type, size_t count, double least, double most) {
    for (size_t i = 0; i < count; i++) {
        const double share = trial_random(), real = least + share * (most - least),
                     whole = floor(least + share * (most - least + 1));
        if (type == TRIAL_INT) ((unsigned *)array)[i] = (unsigned)(long long)whole;
        if (type == TRIAL_BYTE) ((unsigned char *)array)[i] = (unsigned char)(long long)whole;
        if (type == TRIAL_INT64) ((int64_t *)array)[i] = (int64_t)whole;
        if (type == TRIAL_UNSIGNED64) ((uint64_t *)array)[i] = (uint64_t)whole;
        if (type == TRIAL_FLOAT) ((float *)array)[i] = (float)real;
        if (type == TRIAL_DOUBLE) ((double *)array)[i] = real;
    }
}

static void *place(void *array, size_t bytes) {
    if (!trial.is_on_device) return array;
    void *on_device;
    HANDLE_ERROR(cudaMalloc(&on_device, bytes));
    HANDLE_ERROR(cudaMemcpy(on_device, array, bytes, cudaMemcpyHostToDevice));
    return on_device;
}

void *trial_add_elements(void *array, size_t count, size_t element_bytes) {
    if (trial.is_reference)
        trace_send((ArrayLabel){.role = ROLE_INPUT, .sides.width = count}, array,
                   count * element_bytes);
    return place(array, count * element_bytes);
}

void *trial_add_input(void *array, size_t bytes) {
    return trial_add_elements(array, bytes, 1);
}

void *trial_add_output(const char *name, void *array, TrialType type, size_t count,
                       bool has_values) {
    static const ElementType elements[] = {
        [TRIAL_INT] = ELEMENT_INT,       [TRIAL_FLOAT] = ELEMENT_FLOAT,
        [TRIAL_DOUBLE] = ELEMENT_DOUBLE, [TRIAL_BYTE] = ELEMENT_BYTE,
        [TRIAL_HALF] = ELEMENT_HALF,     [TRIAL_BFLOAT16] = ELEMENT_BFLOAT16,
        [TRIAL_INT64] = ELEMENT_INT64,   [TRIAL_UNSIGNED64] = ELEMENT_UNSIGNED64};
    if (trial.output_count == MAX_OUTPUTS)
        console_fail(EXIT_BAD_USAGE, "a trial has at most %d outputs", MAX_OUTPUTS);
    Output *output = &trial.outputs[trial.output_count++];
    output->label = (ArrayLabel){.role = trial.is_reference ? ROLE_EXPECTED : ROLE_RESULT,
                                 .type = elements[type]};
    snprintf(output->label.name, sizeof output->label.name, "%s", name);
    output->bytes = count * element_bytes(elements[type]);
    if (has_values)
        output->start = memcpy(trial_must_exist(malloc(output->bytes + 1)), array, output->bytes);
    else
        memset(array, POISON, output->bytes);
    output->host = array;
    return output->given = place(array, output->bytes);
}

// In the reference's run this is its own result, so a checker that rejects that is found out.
const void *trial_take_result(const void *given) {
    int number = 0;
    while (number < trial.output_count && trial.outputs[number].given != given)
        number++;
    if (number == trial.output_count)
        console_fail(EXIT_BAD_USAGE,
                     "trial_to_check takes what trial_output or trial_in_place gave");
    Output *output = &trial.outputs[number];
    output->is_checked = true;
    if (!trial.is_checker) return trial.is_reference ? given : NULL;

    char name[32];
    snprintf(name, sizeof name, RESULT_FILE, number);
    void *result = trial_must_exist(malloc(output->bytes + 1));
    FILE *file = fopen(name, "rb");
    if (!file || fread(result, 1, output->bytes, file) != output->bytes)
        console_fail(EXIT_FAILURE, "cannot read %s", name);
    fclose(file);
    return result;
}

void trial_reject(const char *format, ...) {
    char reason[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    trace_send((ArrayLabel){.role = ROLE_FAULT}, reason, strlen(reason));
    exit(EXIT_FAILURE);
}

// Only the grader knows what is right. For a drawing it says "OUTPUT BYTE TEXT" of the first wrong.
static void point_at_wrong_result(void) {
    char *text = getenv("LADDER_WRONG");
    if (!text) return;
    const long output = strtol(text, &text, 10), byte = strtol(text, &text, 10);
    const bool has_place = output >= 0 && output < trial.output_count;
    trace_wrong_result(has_place ? (char *)trial.outputs[output].host + byte : NULL,
                       text + (*text == ' '));
}

int trial_finish(void) {
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaDeviceSynchronize());
    trace_send((ArrayLabel){.role = ROLE_RETURNED}, NULL, 0);
    for (const Output *output = trial.outputs; output < trial.outputs + trial.output_count;
         output++) {
        if (trial.is_on_device)
            HANDLE_ERROR(
                cudaMemcpy(output->host, output->given, output->bytes, cudaMemcpyDeviceToHost));
        if (output->start)
            trace_send((ArrayLabel){.role = ROLE_START}, output->start, output->bytes);
        if (output->is_checked) trace_send((ArrayLabel){.role = ROLE_CHECKED}, NULL, 0);
        trace_send(output->label, output->host, output->bytes);
    }
    point_at_wrong_result();
    return EXIT_SUCCESS;
}
