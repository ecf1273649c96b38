// Tries longer rows for a __shared__ array, before the profile suggests any.
#ifndef EMU_PADDING_H
#define EMU_PADDING_H

#include "summary.h"

typedef struct Padding {
    unsigned row_elements, more; // `more` is 0 if no padding helps
    unsigned wavefronts;         // of the request, after it
} Padding;

// The least that helps this request most, and costs the kernel's other uses of the array less.
Padding padding_for(const Summary *summary, const WorstRequest *worst);

#endif
