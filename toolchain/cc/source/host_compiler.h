// The host compiler's command line, as far as the preprocessor and every pass share it.
#ifndef CC_HOST_COMPILER_H
#define CC_HOST_COMPILER_H

#include "program.h"

List host_compiler_command(const Program *program, Part part, const char *source);

// Whether a flag for the host, such as -ffast-math, would change the values that kernels compute.
bool host_flags_change_arithmetic(const Request *request);

const char *working_folder(void);

#endif
