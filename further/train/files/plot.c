#include "plot.h"

#include <math.h>

enum { WIDTH = 640, HEIGHT = 320, LEFT = 50, RIGHT = 610, TOP = 30, BOTTOM = 275 };

// 1, 2 or 5 times a power of ten, which cuts a range into at most 8 parts.
static double tick_for(double range) {
    const double power = pow(10, floor(log10(range / 8)));
    return power * (range <= 16 * power ? 2 : range <= 40 * power ? 5 : 10);
}

// A long run has a point for each few steps, at their mean.
static void draw_line(FILE *file, const float *losses, int steps, double most) {
    const int each = steps / (RIGHT - LEFT) + 1;
    fputs(
        "<polyline fill='none' stroke='#1f6feb' stroke-width='1.5' stroke-linecap='round' points='",
        file);
    for (int first = 0; first < steps; first += each) {
        const int count = steps - first < each ? steps - first : each;
        double sum = 0;
        for (int i = first; i < first + count; i++)
            sum += losses[i];
        fprintf(file, "%.1f,%.1f ", LEFT + (RIGHT - LEFT) * (first + (count + 1) / 2.0) / steps,
                BOTTOM - (BOTTOM - TOP) * sum / count / most);
    }
    fputs("'/>\n", file);
}

void plot_losses(FILE *file, const float *losses, int steps) {
    double most = 0.001;
    for (int i = 0; i < steps; i++)
        most = fmax(most, losses[i]);
    const double loss_tick = tick_for(most);
    const int lines = (int)ceil(most / loss_tick), step_tick = (int)ceil(tick_for(steps));

    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='12'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n"
            "<text x='%d' y='18' font-weight='bold'>Loss</text>\n"
            "<text x='%d' y='%d' text-anchor='middle'>step</text>\n",
            WIDTH, HEIGHT, WIDTH, HEIGHT, LEFT, (LEFT + RIGHT) / 2, HEIGHT - 10);
    for (int line = 0; line <= lines; line++) {
        const int y = BOTTOM - (BOTTOM - TOP) * line / lines;
        fprintf(
            file,
            "<path d='M%d %dH%d' stroke='#ddd'/><text x='%d' y='%d' text-anchor='end'>%g</text>\n",
            LEFT, y, RIGHT, LEFT - 6, y + 4, line * loss_tick);
    }
    for (int step = 0; step <= steps; step += step_tick)
        fprintf(file, "<text x='%.0f' y='%d' text-anchor='middle'>%d</text>\n",
                LEFT + (RIGHT - LEFT) * (double)step / steps, BOTTOM + 17, step);
    draw_line(file, losses, steps, lines * loss_tick);
    fputs("</svg>\n", file);
}
