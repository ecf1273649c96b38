// Writes the drawing for programs, as a page, or as a still picture.
#ifndef EMU_DRAW_FORMATS_H
#define EMU_DRAW_FORMATS_H

#include <stdio.h>

#include "drawing.h"
#include "reports/figure.h"

// `budget` limits what they hold besides the accesses.
void drawing_write_json(FILE *file, size_t budget);
void drawing_write_page(FILE *file, size_t budget);
void drawing_write_still(FILE *file, size_t budget);

// Takes what follows the # in a still's name, such as "warp=0&phase=1".
void still_choose(const char *choices);

// The figures of one line: its worst request of each kind, its shuffles and its fragments.
enum { MOST_FIGURES = 8 };
size_t figures_of_line(const DrawnLaunch *launch, EmuSite line, Figure figures[MOST_FIGURES]);

// Each line that has an access, a shuffle or an mma, in order. The caller frees the items.
typedef ARRAY_OF(EmuSite) Lines;
Lines lines_of(const DrawnLaunch *launch);

// The lane that gets an element of a row of ldmatrix's, which this thread has named.
static inline unsigned lane_holding(MatrixRow matrix, unsigned thread, unsigned element) {
    const unsigned row = thread % 8;
    return matrix == TRANSPOSED_ROW ? 4 * element + row / 2 : 4 * row + element / 2;
}

#endif
