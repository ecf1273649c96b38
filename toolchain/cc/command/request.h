// Parses ladder-cc's command line.
#ifndef CC_REQUEST_H
#define CC_REQUEST_H

#include "toolchain/cc/rewriter/pass.h"

typedef enum Goal {
    GOAL_PROGRAM,
    GOAL_OBJECTS,      // -c
    GOAL_ARCHIVE,      // -lib
    GOAL_DEVICE_LINK,  // -dlink
    GOAL_DEPENDENCIES, // -M
    GOAL_EDITOR,       // --editor-config
    GOAL_NVCCS_OWN,    // -ptx and the like
} Goal;

typedef struct Request {
    Goal goal;
    List sources, objects;
    List include_folders, system_folders, forced_includes,
        macros; // macros: -DNAME=VALUE and -UNAME
    List host_flags, nvcc_flags, link_flags, emulator_macros, architectures, builds;
    List source_architectures; // for each of `architectures`, the PTX that its code is made from
    List for_nvcc;             // all the arguments but ladder-cc's own
    Arithmetic arithmetic;
    const char *output, *optimisation, *standard, *language, *nvcc, *cxx, *keep;
    const char *depfile, *dependency_target, *output_folder;
    bool writes_dependencies, phony_targets;
    bool object_only, if_changed, debug, debugs_device, strict, relocatable, shares_ptx,
        shows_resources, runs, refuses_like_nvcc, is_shared;
    bool stands_in;   // for a Makefile's nvcc, so that an architecture which has gone is forgiven
    bool is_toolkits; // it was called as the stand-in toolkit's nvcc: see stand_in.h
} Request;

typedef enum Role { AS_ITSELF, AS_HOST_COMPILER, AS_MAKEFILES_NVCC, AS_TOOLKITS_NVCC } Role;

// Exits after --help or --version, or with a message if the arguments make no sense.
Request request_parse(char **arguments, Role role);

bool is_source_name(const char *path);
bool is_object_name(const char *path);

#endif
