#include "controls.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../display/show.h"
#include "compare.h"
#include "output.h"
#include "state.h"

// Within what --center and --scale accept.
static const double FARTHEST = 1e6, SMALLEST_SCALE = 1e-9;

static int shown; // in demo_run.kernels
static float *view_center, *view_scale;

const DemoKernel *demo_shown_kernel(void) {
    return demo_run.kernels[shown];
}

static const Row *row_of(const DemoKernel *kernel) {
    for (int i = 0; i < demo_run.row_count; i++)
        if (demo_run.rows[i].kernel == kernel) return &demo_run.rows[i];
    return NULL;
}

static bool can_show(int i) {
    const DemoKernel *kernel = demo_run.kernels[i];
    return !demo_run.cannot_run[i] && (row_of(kernel) || !has_traits(kernel, DEMO_ON_REQUEST));
}

static void next_kernel(void) {
    do
        shown = (shown + 1) % demo_run.kernel_count;
    while (!can_show(shown));
}

static const char *caption(void) {
    static char text[400];
    snprintf(text, sizeof text, "%s - %s - %s", demo_run.demo->name, demo_shown_kernel()->name,
             demo_run.settings.device_name);
    return text;
}

static void redraw(void) {
    output_poison(); // so that a kernel cannot show another's pixels as its own
    demo_shown_kernel()->launch(demo_run.job);
    HANDLE_ERROR(cudaGetLastError());
    output_copy_to_host();
}

static void pan(double right, double up) {
    const int half = (int)fmin(demo_run.settings.width, demo_run.settings.height) / 2;
    const double per_pixel = *view_scale / fmax(1, half), moves[2] = {right, up};
    for (int axis = 0; axis < 2; axis++)
        view_center[axis] =
            (float)fmin(fmax(view_center[axis] + moves[axis] * per_pixel, -FARTHEST), FARTHEST);
}

// Brings the pixel to the middle, scales about the middle, and takes the pixel back.
static void zoom(double factor, double x, double y) {
    const int middle_x = demo_run.settings.width / 2, middle_y = demo_run.settings.height / 2;
    pan(middle_x - x, middle_y - y);
    *view_scale = (float)fmin(fmax(*view_scale / factor, SMALLEST_SCALE), FARTHEST);
    pan(x - middle_x, y - middle_y);
}

// Nine digits give back the very same float.
static void print_view(void) {
    printf("--center %.9g,%.9g --scale %.9g\n", view_center[0], view_center[1], *view_scale);
    fflush(stdout);
}

void demo_explore(float center[2], float *scale) {
    view_center = center;
    view_scale = scale;
    display_settings.pan = pan;
    display_settings.zoom = zoom;
    display_settings.view_settled = print_view;
}

void controls_connect(void) {
    const Row *last = NULL;
    for (int i = 0; i < demo_run.row_count; i++)
        if (demo_run.rows[i].status != SKIPPED) last = &demo_run.rows[i];
    if (!last || output_is_all(POISON)) {
        if (display_settings.output)
            console_fail(EXIT_FAILURE, "no kernel drew anything, so %s is not written",
                         display_settings.output);
        display_settings.unseen = true;
        return;
    }
    while (demo_run.kernels[shown] != last->kernel)
        shown++;
    display_settings.caption = caption;
    display_settings.next_kernel = next_kernel;
    display_settings.redraw = redraw;
    display_settings.still_seconds = demo_run.checked_run_seconds;
}
