#include "roofline.h"

#include <math.h>

#include "common/base/escape.h"

// The plot's edges in pixels, and in powers of ten.
enum { LEFT = 70, RIGHT = 620, TOP = 20, BOTTOM = 320, LEGEND = 390, LEGEND_ROW = 20 };
enum { LEAST_INTENSITY = -2, MOST_INTENSITY = 4, LEAST_GFLOPS = -1, MOST_GFLOPS = 6 };

static double along(double value, int least, int most) {
    return (fmin(fmax(log10(value), least), most) - least) / (most - least);
}

static double x_of(double flops_a_byte) {
    return LEFT + (RIGHT - LEFT) * along(flops_a_byte, LEAST_INTENSITY, MOST_INTENSITY);
}

static double y_of(double gflops) {
    return BOTTOM - (BOTTOM - TOP) * along(gflops, LEAST_GFLOPS, MOST_GFLOPS);
}

static Phrase power_text(int power) {
    return power < 0 ? phrase("%g", pow(10, power))
                     : with_commas((uint64_t)llround(pow(10, power)));
}

static void draw_axes(FILE *file) {
    for (int power = LEAST_INTENSITY; power <= MOST_INTENSITY; power++)
        fprintf(file,
                "<g transform=\"translate(%.0f)\"><line y1=%d y2=%d /><text y=%d>%s</text></g>\n",
                x_of(pow(10, power)), TOP, BOTTOM, BOTTOM + 18, power_text(power).text);
    for (int power = LEAST_GFLOPS; power <= MOST_GFLOPS; power++)
        fprintf(file,
                "<g transform=\"translate(0 %.0f)\"><line x1=%d x2=%d /><text x=%d y=4 "
                "style=\"text-anchor:end\">%s</text></g>\n",
                y_of(pow(10, power)), LEFT, RIGHT, LEFT - 6, power_text(power).text);
    fprintf(
        file,
        "<text x=%d y=%d>flops for each byte that memory moves</text><text x=%d y=12>GFLOP/s, by "
        "estimate</text>\n",
        (LEFT + RIGHT) / 2, BOTTOM + 38, LEFT + 70);
}

static void draw_roof(FILE *file, const char *name, double tflops, bool label_below) {
    const double least = pow(10, LEAST_INTENSITY), gflops = 1e3 * tflops, y = y_of(gflops);
    fprintf(file,
            "<polyline class=roof points=\"%d,%.0f %.0f,%.0f %d,%.0f\" /><text x=%d y=%.0f "
            "style=\"text-anchor:end\">%s</text>\n",
            LEFT, y_of(least * card.memory_gbs), x_of(gflops / card.memory_gbs), y, RIGHT, y,
            RIGHT - 4, y + (label_below ? 15 : -5), name);
}

// Kernels often lie close together, so each point has a number, and its name is below the plot.
static void draw_kernel(FILE *file, const Summary *summary, size_t number) {
    const Estimate *estimate = &summary->tally->estimate;
    const double *of = estimate->demand.of,
                 flops = of[FLOAT_FLOPS] + of[DOUBLE_FLOPS] + of[TENSOR_FLOPS],
                 intensity = flops / fmax(of[MEMORY_BYTES], 1), gflops = flops / estimate->us / 1e3;
    fprintf(
        file,
        "<g class=kernel transform=\"translate(%.0f %.0f)\"><circle class=conflict r=9 /><text y=4 "
        "class=on-dark>%zu</text></g><text x=%d y=%zu style=\"text-anchor:start\">%zu. %s",
        x_of(intensity), y_of(gflops), number, LEFT, LEGEND + LEGEND_ROW * (number - 1), number,
        HTML(summary->name));
    fprintf(file, ": %s</text>\n",
            flops > 0
                ? phrase("%.*f GFLOP/s, at %.3g flops a byte", gflops < 10, gflops, intensity).text
                : "no arithmetic on reals");
}

void draw_roofline(FILE *file, const Summaries *summaries) {
    fprintf(file, "<h2>Roofline</h2><figure><svg class=roofline viewBox=\"0 0 %d %zu\" role=img>\n",
            RIGHT + 30, LEGEND + LEGEND_ROW * summaries->count);
    draw_axes(file);
    draw_roof(file, "tensor cores", card.tensor_tflops, false);
    draw_roof(file, "float", card.float_tflops, false);
    draw_roof(file, "double", card.double_tflops, true);
    for (size_t i = 0; i < summaries->count; i++)
        draw_kernel(file, &summaries->items[i], i + 1);
    fputs(
        "</svg><figcaption>No kernel can be above its roof. The slope is the speed of memory, and "
        "the flat part that of arithmetic. A kernel far below is limited by something "
        "else.</figcaption></figure>\n",
        file);
}
