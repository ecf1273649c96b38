// For the trial.cu of an assignment, which makes the arrays and calls the student's function.
// The grader links it once with the reference and once with each answer: see docs/teaching.md.
//
//     trial_start(argc, argv, TRIAL_ON_DEVICE);
//     const int n = trial_int("n");
//     const float *x = trial_input<float>(n, -1, 1);
//     square(x, trial_output<float>("y", n), n);
//     return trial_finish();
//
// An array holds int, unsigned, float, double or unsigned char.
#ifndef LADDER_TRIAL_H
#define LADDER_TRIAL_H

#include <stdlib.h>
#include <string.h>

#include "trial/arrays.h"

namespace ladder {

// clang-format off
inline TrialType type_of(const int *) { return TRIAL_INT; }
inline TrialType type_of(const unsigned *) { return TRIAL_INT; }
inline TrialType type_of(const float *) { return TRIAL_FLOAT; }
inline TrialType type_of(const double *) { return TRIAL_DOUBLE; }
inline TrialType type_of(const unsigned char *) { return TRIAL_BYTE; }
// clang-format on

// The emulator knows the size of what the program's own code allocates, and so can see an overrun.
template <class T> T *host_array(size_t count, const T *values = NULL) {
    T *array = (T *)trial_must_exist(malloc(count * sizeof(T) + (count == 0)));
    return values ? (T *)memcpy(array, values, count * sizeof(T)) : array;
}

template <class T> T *random_array(size_t count, double least, double most) {
    T *array = host_array<T>(count);
    trial_fill(array, type_of(array), count, least, most);
    return array;
}

} // namespace ladder

// An input of random values from `least` to `most`, or one of your own values.
template <class T> T *trial_input(size_t count, double least, double most) {
    return (T *)trial_add_input(ladder::random_array<T>(count, least, most), count * sizeof(T));
}
template <class T> T *trial_input(const T *values, size_t count) {
    return (T *)trial_add_input(ladder::host_array(count, values), count * sizeof(T));
}

// An output, all of which the answer must write. Messages call it by `name`.
template <class T> T *trial_output(const char *name, size_t count) {
    T *array = ladder::host_array<T>(count);
    return (T *)trial_add_output(name, array, ladder::type_of(array), count, false);
}

// An output that starts as an input.
template <class T> T *trial_in_place(const char *name, size_t count, double least, double most) {
    T *array = ladder::random_array<T>(count, least, most);
    return (T *)trial_add_output(name, array, ladder::type_of(array), count, true);
}
template <class T> T *trial_in_place(const char *name, const T *values, size_t count) {
    return (T *)trial_add_output(name, ladder::host_array(count, values), ladder::type_of(values),
                                 count, true);
}

#endif
