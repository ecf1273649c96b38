// Shows a picture or an animation: in a window where one can be opened, otherwise in a PNG file.
#ifndef LADDER_DISPLAY_H
#define LADDER_DISPLAY_H

#include <stddef.h>

#include "show.h"

#ifdef __cplusplus
extern "C" {
#endif

// Completes the settings from the environment, and exits at once if the file cannot be written.
void display_prepare(void);

__attribute__((noreturn)) void display_show_and_exit(const DisplayShow *show);

#ifdef __cplusplus
}
#endif

#endif
