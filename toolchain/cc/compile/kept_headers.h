// PyTorch's headers are nearly all of an extension's source, and stay the same from one edit to the
// next. So gcc precompiles them once for each pass, and they are kept in the cache.
#ifndef CC_KEPT_HEADERS_H
#define CC_KEPT_HEADERS_H

#include "toolchain/cc/source/program.h"

// Returns the rewritten text, with the headers at its start replaced by a line that loads
// them, if that is worth doing. `command` is the compiler and its flags.
const char *with_kept_headers(const Program *program, const List *command, const char *text,
                              const char *unit);

#endif
