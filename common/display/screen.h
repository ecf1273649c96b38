// Asks the X server what GLUT cannot tell us.
#ifndef LADDER_SCREEN_H
#define LADDER_SCREEN_H

#include <stdbool.h>

// Why no window can be opened on it, or null if one can.
const char *screen_why_unusable(void);

// False once another program has destroyed the current window, which GLUT does not notice.
bool screen_has_window(void);

#endif
