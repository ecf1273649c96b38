// GLUT exits when it cannot open a window, so this asks the X server first.
#include "screen.h"

#include <GL/glx.h>
#include <pthread.h>
#include <time.h>

#include "opengl.h"

enum { PATIENCE_SECONDS = 3 };

// Xlib's own handler exits, for instance when another program destroys our window.
static int ignore_error(Display *display, XErrorEvent *error) {
    (void)display, (void)error;
    return 0;
}

static void *connect_to_display(void *unused) {
    (void)unused;
    return LOADED(XOpenDisplay)(NULL);
}

static bool has_opengl(Display *display) {
    int wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, None};
    if (!LOADED(glXQueryExtension)(display, NULL, NULL)) return false;
    XVisualInfo *visual = LOADED(glXChooseVisual)(display, DefaultScreen(display), wanted);
    if (!visual) return false;
    GLXContext context = LOADED(glXCreateContext)(display, visual, NULL, True);
    if (context) LOADED(glXDestroyContext)(display, context);
    LOADED(XFree)(visual);
    return context != NULL;
}

const char *screen_why_unusable(void) {
    // A dead forwarded connection may never answer, so another thread does the waiting.
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += PATIENCE_SECONDS;
    pthread_t thread;
    void *display = NULL;
    if (pthread_create(&thread, NULL, connect_to_display, NULL) != 0 ||
        pthread_timedjoin_np(thread, &display, &deadline) != 0 || !display)
        return "the display that DISPLAY names does not answer";

    LOADED(XSetErrorHandler)(ignore_error);
    // The connection stays open: an X server resets when its last client leaves.
    return has_opengl(display) ? NULL : "the display has no OpenGL (GLX)";
}

bool screen_has_window(void) {
    XWindowAttributes attributes;
    return LOADED(XGetWindowAttributes)(LOADED(glXGetCurrentDisplay)(),
                                        LOADED(glXGetCurrentDrawable)(), &attributes) != 0;
}
