// Where our own files are, in a build folder or an installation, and the compilers that we call.
#ifndef SUPPORT_INSTALLATION_H
#define SUPPORT_INSTALLATION_H

#include "text.h"

// The folder that holds our bin/, lib/, include/ and share/.
const char *own_prefix(void);

// Laid out as a CUDA toolkit is. Its nvcc is ladder-cc.
const char *stand_in_folder(void);

#define HOST_COMPILERS "gcc g++ cc c++ clang clang++"

// Each is the one that is chosen, or else the one that CXX or CUDACXX names, or else a usual one.
// Null if there is none, or if the choice is "none".
const char *find_cxx(const char *chosen);
const char *find_nvcc(const char *chosen);

// What a program prints for an option such as --version. Empty if it fails.
const char *answer_of(const char *program, const char *option);

enum { OLDEST_CUDA = 12000 };
int cuda_version_of(const char *nvcc); // 12040 for 12.4

// Whether the compiler can link with this file, such as libGL.so.
bool can_link_with(const char *compiler, const char *library);

// Where Thrust's, CUB's or libcu++'s header is: with nvcc, which may be null, or else the system's.
const char *cccl_folder(const char *nvcc, const char *header);

#endif
