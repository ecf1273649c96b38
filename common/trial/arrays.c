#include "arrays.h"

#include <limits.h>
#include <math.h>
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
} Output;

static struct {
    char **arguments;
    bool is_reference, is_on_device;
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

// The grader adds --seed=N to the trial's line, and --role=reference or --role=answer.
void trial_start(int argc, char **argv, TrialMemory memory) {
    trial.arguments = argv + (argc > 0);
    trial.is_reference = strcmp(value_of("--role"), "reference") == 0;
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

void *trial_add_input(void *array, size_t bytes) {
    if (trial.is_reference) trace_send((ArrayLabel){.role = ROLE_INPUT}, array, bytes);
    return place(array, bytes);
}

void *trial_add_output(const char *name, void *array, TrialType type, size_t count,
                       bool has_values) {
    static const ElementType elements[] = {[TRIAL_INT] = ELEMENT_INT,
                                           [TRIAL_FLOAT] = ELEMENT_FLOAT,
                                           [TRIAL_DOUBLE] = ELEMENT_DOUBLE,
                                           [TRIAL_BYTE] = ELEMENT_BYTE};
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

int trial_finish(void) {
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaDeviceSynchronize());
    for (const Output *output = trial.outputs; output < trial.outputs + trial.output_count;
         output++) {
        if (trial.is_on_device)
            HANDLE_ERROR(
                cudaMemcpy(output->host, output->given, output->bytes, cudaMemcpyDeviceToHost));
        if (output->start)
            trace_send((ArrayLabel){.role = ROLE_START}, output->start, output->bytes);
        trace_send(output->label, output->host, output->bytes);
    }
    return EXIT_SUCCESS;
}
