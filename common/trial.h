// For the trial.cu of an assignment, which makes the arrays and calls the student's function.
// The grader links it once with the reference and once with each answer: see docs/teaching.md.
//
//     trial_start(argc, argv, TRIAL_ON_DEVICE);
//     const int n = trial_int("n");
//     const float *x = trial_input<float>(n, -1, 1);
//     square(x, trial_output<float>("y", n), n);
//     return trial_finish();
//
// An array holds float, double, half, __nv_bfloat16, unsigned char, or integers of 32 or 64 bits.
#ifndef LADDER_TRIAL_H
#define LADDER_TRIAL_H

#include <cuda_bf16.h>
#include <cuda_fp16.h>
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
inline TrialType type_of(const __half *) { return TRIAL_HALF; }
inline TrialType type_of(const __nv_bfloat16 *) { return TRIAL_BFLOAT16; }
inline TrialType type_of(const long *) { return TRIAL_INT64; }
inline TrialType type_of(const long long *) { return TRIAL_INT64; }
inline TrialType type_of(const unsigned long *) { return TRIAL_UNSIGNED64; }
inline TrialType type_of(const unsigned long long *) { return TRIAL_UNSIGNED64; }
// clang-format on

// The emulator knows the size of what the program's own code allocates, and so can see an overrun.
template <class Element> Element *host_array(size_t count, const Element *values = NULL) {
    Element *array = (Element *)trial_must_exist(malloc(count * sizeof(Element) + (count == 0)));
    return values ? (Element *)memcpy(array, values, count * sizeof(Element)) : array;
}

template <class Element> Element *random_array(size_t count, double least, double most) {
    Element *array = host_array<Element>(count);
    const bool is_narrow = sizeof(Element) == 2; // so that only CUDA's headers can round to it
    for (size_t i = 0; is_narrow && i < count; i++)
        array[i] = (Element)(float)(least + trial_random() * (most - least));
    if (!is_narrow) trial_fill(array, type_of(array), count, least, most);
    return array;
}

} // namespace ladder

// An input of random values from `least` to `most`, or one of your own values.
template <class Element> Element *trial_input(size_t count, double least, double most) {
    return (Element *)trial_add_elements(ladder::random_array<Element>(count, least, most), count,
                                         sizeof(Element));
}
template <class Element> Element *trial_input(const Element *values, size_t count) {
    return (Element *)trial_add_elements(ladder::host_array(count, values), count, sizeof(Element));
}

// An output, all of which the answer must write. Messages call it by `name`.
template <class Element> Element *trial_output(const char *name, size_t count) {
    Element *array = ladder::host_array<Element>(count);
    return (Element *)trial_add_output(name, array, ladder::type_of(array), count, false);
}

// An output that starts as an input.
template <class Element>
Element *trial_in_place(const char *name, size_t count, double least, double most) {
    Element *array = ladder::random_array<Element>(count, least, most);
    return (Element *)trial_add_output(name, array, ladder::type_of(array), count, true);
}
template <class Element>
Element *trial_in_place(const char *name, const Element *values, size_t count) {
    return (Element *)trial_add_output(name, ladder::host_array(count, values),
                                       ladder::type_of(values), count, true);
}

// For an output that may be right in several ways. Call it after the student's function.
// It returns null, or the values for you to judge. Then the trial's arrays are all on the host, and
// `output` holds the reference's result. Call trial_reject if the values are wrong.
template <class Element> const Element *trial_to_check(const Element *output) {
    return (const Element *)trial_take_result(output);
}

#endif
