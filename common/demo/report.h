// The figures of a run, and the table and the JSON that show them.
#ifndef LADDER_REPORT_H
#define LADDER_REPORT_H

#include "numbers.h"
#include "state.h"

// Each is 0 where it has no meaning, as on the emulator.
typedef struct Figures {
    double speedup; // over the example's first kernel, or over the first row of a section
    double rate;    // bytes or operations a second
    double share;   // of the ceiling
} Figures;

Figures report_figures(const Row *row);
Words report_size(void); // such as "800x600 pixels"
const char *report_status(RowStatus status);
bool report_fits_in_l2(void);

// What bounds the problem, in a sentence. Empty unless this is a benchmark on a GPU.
const char *report_bound(void);

void table_print(void);
void table_print_summary(void); // the device's name, and then this lesson's rows
void json_print(void);

#endif
