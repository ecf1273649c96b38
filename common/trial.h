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
template <class Element> Element *host_array(size_t count, const Element *values = NULL) {
    Element *array = (Element *)trial_must_exist(malloc(count * sizeof(Element) + (count == 0)));
    return values ? (Element *)memcpy(array, values, count * sizeof(Element)) : array;
}

template <class Element> Element *random_array(size_t count, double least, double most) {
    Element *array = host_array<Element>(count);
    trial_fill(array, type_of(array), count, least, most);
    return array;
}

} // namespace ladder

// An input of random values from `least` to `most`, or one of your own values.
template <class Element> Element *trial_input(size_t count, double least, double most) {
    return (Element *)trial_add_input(ladder::random_array<Element>(count, least, most),
                                      count * sizeof(Element));
}
template <class Element> Element *trial_input(const Element *values, size_t count) {
    return (Element *)trial_add_input(ladder::host_array(count, values), count * sizeof(Element));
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

#endif
