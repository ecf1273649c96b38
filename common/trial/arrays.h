// The C functions behind trial.h's templates.
#ifndef LADDER_TRIAL_ARRAYS_H
#define LADDER_TRIAL_ARRAYS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Where an answer's arrays are. The reference's are always on the host.
typedef enum TrialMemory { TRIAL_ON_HOST, TRIAL_ON_DEVICE } TrialMemory;

void trial_start(int argc, char **argv, TrialMemory memory);

// The value of NAME=VALUE in the trial's line.
int trial_int(const char *name);
double trial_real(const char *name);

// In [0, 1). The reference and the answer get the same sequence.
double trial_random(void);

// For a checker: fails the answer, with a reason as for printf.
__attribute__((noreturn, format(printf, 1, 2))) void trial_reject(const char *format, ...);

// Hands the outputs to the grader. Return this from main.
int trial_finish(void);

// ---- For trial.h

typedef enum TrialType {
    TRIAL_INT,
    TRIAL_FLOAT,
    TRIAL_DOUBLE,
    TRIAL_BYTE,
    TRIAL_HALF,
    TRIAL_BFLOAT16,
    TRIAL_INT64,
    TRIAL_UNSIGNED64,
} TrialType;

__attribute__((returns_nonnull)) void *trial_must_exist(void *memory);
void trial_fill(void *array, TrialType type, size_t count, double least, double most);

// Each takes an array on the host, and returns the one to give to the answer.
void *trial_add_input(void *array, size_t bytes);
void *trial_add_elements(void *array, size_t count, size_t element_bytes);
void *trial_add_output(const char *name, void *array, TrialType type, size_t count,
                       bool has_values);

const void *trial_take_result(const void *output);

#ifdef __cplusplus
}
#endif

#endif
