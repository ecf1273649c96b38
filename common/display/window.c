// What the window does: its keys, its mouse, and the pace of an animation.
#include "window.h"

#include <GL/freeglut.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../base/console.h"
#include "canvas.h"
#include "opengl.h"
#include "png_file.h"
#include "screen.h"

enum { ESCAPE = 27, WHEEL_UP = 3, WHEEL_DOWN = 4 };
static const double ZOOM_PER_NOTCH = 1.25, TITLE_SECONDS = 0.25;

// GLUT's callbacks carry no pointer of ours.
static struct {
    DisplayShow show;
    int tick;
    bool stale, paused, timer_set, showing_help, dragging;
    double frame_seconds, next_frame_at, next_title_at;
    Point drag_start, pointer;
} window;

static void set_title(void) {
    char title[512];
    const char *caption =
        display_settings.caption ? display_settings.caption() : display_settings.name;
    if (window.frame_seconds > 0)
        snprintf(title, sizeof title, "%s - %.2f ms a frame%s", caption, 1e3 * window.frame_seconds,
                 window.paused ? " - paused" : "");
    LOADED(glutSetWindowTitle)(window.frame_seconds > 0 ? title : caption);
    window.next_title_at = console_seconds() + TITLE_SECONDS;
}

static const char *help(void) {
    static char lines[256];
    snprintf(lines, sizeof lines, "h       list the keys\ns       save a PNG\n%s%s%sEscape  quit\n",
             display_settings.next_kernel ? "k       next kernel\n" : "",
             window.show.draw_frame ? "space   pause\n" : "",
             display_settings.pan ? "drag    pan\nwheel   zoom\n" : "");
    return lines;
}

static void refresh_pixels(void) {
    if (!window.stale) return;
    window.stale = false;
    const double start = console_seconds();
    if (window.show.draw_frame)
        window.show.draw_frame(window.show.data, window.tick);
    else if (display_settings.redraw)
        display_settings.redraw();
    window.frame_seconds = console_seconds() - start;
    if (!window.show.draw_frame || window.paused || start >= window.next_title_at) set_title();
}

// Drawing waits until GLUT is idle, so that a burst of events costs one picture.
static void make_stale(void) {
    window.stale = true;
    LOADED(glutPostRedisplay)();
}

static void on_display(void) {
    refresh_pixels();
    canvas_draw(window.show.picture, window.showing_help ? help() : NULL);
}

static void on_timer(int unused);

// Counts from when the last frame was due, so that the rate does not drift.
static void set_timer(void) {
    if (window.timer_set || window.paused) return;
    const double now = console_seconds();
    window.next_frame_at = fmax(now, window.next_frame_at + 1.0 / DISPLAY_FRAME_RATE);
    window.timer_set = true;
    LOADED(glutTimerFunc)((unsigned)ceil(1e3 * (window.next_frame_at - now) + 1e-3), on_timer, 0);
}

static void on_timer(int unused) {
    (void)unused;
    window.timer_set = false;
    if (window.paused || LOADED(glutGetWindow)() == 0) return;
    if (!window.stale) { // else the last frame is not drawn yet, as when the window is hidden
        if (window.tick == display_settings.frames) {
            LOADED(glutLeaveMainLoop)();
            return;
        }
        window.tick = window.tick % INT_MAX + 1;
        make_stale();
    }
    set_timer();
}

// Takes the first free name of NAME-1.png, NAME-2.png, ...
static void save_picture(void) {
    char path[FILENAME_MAX];
    int number = 0;
    refresh_pixels();
    do {
        snprintf(path, sizeof path, "%s-%d.png", display_settings.name, ++number);
    } while (access(path, F_OK) == 0);
    const int error = png_file_save(path, window.show.picture);
    if (error)
        console_note("cannot write %s: %s", path, strerror(error));
    else
        console_note("saved %s", path);
}

static void on_key(unsigned char key, int x, int y) {
    (void)x, (void)y;
    if (key == ESCAPE) {
        LOADED(glutLeaveMainLoop)();
    } else if (key == 's') {
        save_picture();
    } else if (key == 'k' && display_settings.next_kernel) {
        display_settings.next_kernel();
        window.next_title_at = 0;
        make_stale();
    } else if (key == ' ' && window.show.draw_frame) {
        window.paused = !window.paused;
        set_title();
        set_timer();
    } else if (key == 'h') {
        window.showing_help = !window.showing_help;
        if (window.showing_help) fputs(help(), stderr);
        LOADED(glutPostRedisplay)();
    }
}

static void on_motion(int x, int y) {
    const Point now = canvas_to_picture(window.show.picture, x, y), before = window.pointer;
    window.pointer = now;
    if (!window.dragging || !display_settings.pan || (now.x == before.x && now.y == before.y))
        return;
    display_settings.pan(now.x - before.x, before.y - now.y);
    make_stale();
}

static int nearest_pixel(double position, int size) {
    return (int)fmin(fmax(position, 0), size - 1);
}

static void finish_drag(void) {
    const DisplayPicture picture = window.show.picture;
    const Point start = window.drag_start, end = window.pointer;
    window.dragging = false;
    if (display_settings.view_settled) display_settings.view_settled();
    if (window.show.on_drag)
        window.show.on_drag(window.show.data, nearest_pixel(start.x, picture.width),
                            nearest_pixel(start.y, picture.height),
                            nearest_pixel(end.x, picture.width),
                            nearest_pixel(end.y, picture.height));
}

static void on_button(int button, int state, int x, int y) {
    on_motion(x, y);
    if (button == GLUT_LEFT_BUTTON && state == GLUT_DOWN) {
        window.dragging = true;
        window.drag_start = window.pointer;
    } else if (button == GLUT_LEFT_BUTTON && window.dragging) {
        finish_drag();
    } else if ((button == WHEEL_UP || button == WHEEL_DOWN) && state == GLUT_DOWN &&
               display_settings.zoom) {
        display_settings.zoom(button == WHEEL_UP ? ZOOM_PER_NOTCH : 1 / ZOOM_PER_NOTCH,
                              window.pointer.x, window.show.picture.height - 1 - window.pointer.y);
        display_settings.view_settled();
        make_stale();
    }
}

static void on_visibility(int visibility) {
    if (visibility == GLUT_HIDDEN && !screen_has_window()) LOADED(glutLeaveMainLoop)();
}

void window_run(const DisplayShow *show) {
    window.show = *show;
    window.frame_seconds = display_settings.still_seconds;
    canvas_open(show->picture, display_settings.name);
    set_title();
    LOADED(glutSetOption)(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS);
    LOADED(glutDisplayFunc)(on_display);
    LOADED(glutWindowStatusFunc)(on_visibility);
    LOADED(glutKeyboardFunc)(on_key);
    LOADED(glutMouseFunc)(on_button);
    LOADED(glutMotionFunc)(on_motion);
    if (show->draw_frame) { // a still picture sets no timer, and so sleeps until an event
        window.tick = 1;
        window.stale = true;
        set_timer();
    }
    LOADED(glutMainLoop)();
}

const char *window_lack(void) {
    const int mode = RTLD_NOW | RTLD_GLOBAL;
    const bool has_glut = dlopen("libglut.so.3.12", mode) || dlopen("libglut.so.3", mode);
    return has_glut && dlopen("libGL.so.1", mode) ? NULL : "GLUT is not installed";
}

const char *window_why_not(void) {
    const char *name = getenv("DISPLAY");
    if (!name || !*name) return "there is no display";
    return window_lack() ?: screen_why_unusable();
}
