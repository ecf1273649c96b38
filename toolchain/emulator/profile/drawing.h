// Draws one warp's request as SVG: its 32 lanes, against the sectors or banks that they touch.
#ifndef EMU_DRAWING_H
#define EMU_DRAWING_H

#include <stdio.h>

#include "tally.h"

void draw_request(FILE *file, const WorstRequest *worst);

#endif
