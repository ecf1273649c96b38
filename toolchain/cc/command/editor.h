// Tells clangd how to read CUDA source with the emulator's headers, so that no toolkit is needed.
#ifndef CC_EDITOR_H
#define CC_EDITOR_H

#include "toolkit.h"

// The text of a .clangd file.
const char *editor_config(const Toolkit *toolkit);

#endif
