#include "window.h"

#include <stdlib.h>

const char *window_lack(void) {
    return "this build has no GLUT";
}

const char *window_why_not(void) {
    return window_lack();
}

void window_run(const DisplayShow *show) {
    (void)show;
    abort(); // window_why_not always objects
}
