// Draws a picture in the current GLUT window, as large as fits, with its shape kept.
#ifndef LADDER_CANVAS_H
#define LADDER_CANVAS_H

#include "show.h"

typedef struct Point {
    double x, y;
} Point;

void canvas_open(DisplayPicture picture, const char *title);

// `lines` is text to lay over the picture, or null.
void canvas_draw(DisplayPicture picture, const char *lines);

// From a position in the window to one in the picture, both counted from the top left.
Point canvas_to_picture(DisplayPicture picture, int x, int y);

#endif
