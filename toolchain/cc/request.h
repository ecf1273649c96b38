// What the command line asks for.
#ifndef CC_REQUEST_H
#define CC_REQUEST_H

#include "text.h"

typedef struct Request {
    List sources, include_folders, macros; // macros: -DNAME=VALUE and -UNAME
    List host_flags, nvcc_flags, link_flags, architectures, builds;
    const char *output, *optimisation, *standard, *nvcc, *cxx, *depfile, *keep;
    bool object_only, if_changed, debug, strict, relocatable;
} Request;

// Exits after --help or --version, or with a message if the arguments make no sense.
Request request_parse(char **arguments);

#endif
