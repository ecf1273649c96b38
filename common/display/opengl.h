// GLUT, OpenGL and X11 are loaded when a window is wanted, and not linked. So a program builds
// and runs on a machine that lacks them.
#ifndef LADDER_OPENGL_H
#define LADDER_OPENGL_H

#include <dlfcn.h>

// Something that their headers declare, with its type. window_lack() must have returned null.
#define LOADED(name) ((__typeof__(&(name)))dlsym(RTLD_DEFAULT, #name))

#endif
