// What GLUT does not tell us about the X server. screen.c also holds window_why_not.
#ifndef LADDER_SCREEN_H
#define LADDER_SCREEN_H

#include <stdbool.h>

// False once another program has destroyed the current window, which GLUT does not notice.
bool screen_has_window(void);

#endif
