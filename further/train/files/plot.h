// Draws the loss at each step of a run, as an SVG picture.
#ifndef TRAIN_PLOT_H
#define TRAIN_PLOT_H

#include <stdio.h>

void plot_losses(FILE *file, const float *losses, int steps);

#endif
