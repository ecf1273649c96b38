// The GLUT window. A build without GLUT has no_window.c in its place.
#ifndef LADDER_WINDOW_H
#define LADDER_WINDOW_H

#include "show.h"

// What this machine or this build lacks for any window, or null.
const char *window_lack(void);

// Why no window can be opened, or null if one can.
const char *window_why_not(void);

// Returns when the window is closed.
void window_run(const DisplayShow *show);

#endif
