// Connects the window's keys and mouse to the example's kernels and view.
#ifndef LADDER_CONTROLS_H
#define LADDER_CONTROLS_H

// Call when the ladder has run.
void controls_connect(void);

#endif
