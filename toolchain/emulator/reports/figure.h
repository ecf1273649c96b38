// A small picture in SVG, for a page or a still. figures.css has the classes of its shapes.
#ifndef EMU_FIGURE_H
#define EMU_FIGURE_H

#include <stdio.h>

#include "counts.h"

typedef struct Figure {
    FILE *file; // open until figure_end
    char *shapes;
    size_t length;
    int width, height;
    Phrase caption;
} Figure;

// The figure must not move until it has ended. Its owner frees `shapes`.
void figure_begin(Figure *figure, int width, int height);
void figure_end(Figure *figure, Phrase caption);

void figure_box(Figure *figure, const char *class, double x, double y, double width, double height);
void figure_text(Figure *figure, const char *class, double x, double y, const char *text);
void figure_line(Figure *figure, double x1, double y1, double x2, double y2);

// Writes it with its caption, and frees it.
void figure_write_html(FILE *page, Figure *figure);

// One warp's request: its 32 lanes, against the sectors or the banks that they touch. Its addresses
// count from the start of their array.
void draw_request(Figure *figure, const Request *request);

#endif
