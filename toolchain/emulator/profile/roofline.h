// Draws the card's roofline as SVG, with each kernel on it.
#ifndef EMU_ROOFLINE_H
#define EMU_ROOFLINE_H

#include <stdio.h>

#include "summary.h"

void draw_roofline(FILE *file, const Summaries *summaries);

#endif
