#include "figure.h"

#include <stdlib.h>

#include "page.h"

void figure_begin(Figure *figure, int width, int height) {
    *figure = (Figure){.width = width, .height = height};
    figure->file = open_memory(&figure->shapes, &figure->length);
}

void figure_end(Figure *figure, Phrase caption) {
    fclose(figure->file);
    figure->caption = caption;
}

void figure_box(Figure *figure, const char *class, double x, double y, double width,
                double height) {
    fprintf(figure->file,
            "<rect class=\"%s\" x=\"%.4g\" y=\"%.4g\" width=\"%.4g\" height=\"%.4g\"/>", class, x,
            y, width, height);
}

void figure_text(Figure *figure, const char *class, double x, double y, const char *text) {
    fprintf(figure->file, "<text%s x=\"%.4g\" y=\"%.4g\">%s</text>",
            *class ? phrase(" class=\"%s\"", class).text : "", x, y, HTML(text));
}

void figure_line(Figure *figure, double x1, double y1, double x2, double y2) {
    fprintf(figure->file, "<line x1=\"%.4g\" y1=\"%.4g\" x2=\"%.4g\" y2=\"%.4g\"/>", x1, y1, x2,
            y2);
}

void figure_write_html(FILE *page, Figure *figure) {
    const char *caption = HTML(figure->caption.text);
    fprintf(page,
            "<figure><div><svg viewBox=\"0 0 %d %d\" style=\"max-width:%dpx\" role=\"img\" "
            "aria-label=\"%s\">%s</svg></div><figcaption>%s</figcaption></figure>\n",
            figure->width, figure->height, figure->width, caption, figure->shapes, caption);
    free(figure->shapes);
}
