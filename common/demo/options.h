// The command line of an example.
#ifndef LADDER_OPTIONS_H
#define LADDER_OPTIONS_H

#include "../base/choice.h"

// Fills in demo_run, the example's own options and the display's settings.
// Exits after --help, --version or --list, or with a message for bad usage.
Wish options_parse(int argc, char **argv);

// Chooses the kernels that run when --kernel names none.
void options_choose_ladder(void);

#endif
