// Rewrites the declarations of __shared__, __device__ and __constant__ variables. Most become
// references to the emulator's own memory, which the passes share, and where an overrun or the
// host's touch shows:
//
//   __device__ int x = 1;     static int emu_image_x = 1;
//                             int &x = *(int *)emu_variable_ready("key");
//                             and a constructor that declares it before any of the program's run
#ifndef CC_VARIABLES_H
#define CC_VARIABLES_H

#include "rewriter.h"

void variables_rewrite(Rewriter *rewriter, Declaration declaration);
void variables_rewrite_use(Rewriter *rewriter, int name);

// Finds the name in the declarator at *cursor, or 0, and moves the cursor to the next declarator.
int declarator_next_name(const Tokens *tokens, int *cursor, int last);

// decltype must give the type that the user declared, though the name is now a reference.
void variables_note_reference(List *references, const char *name);
void variables_rewrite_decltype(Rewriter *rewriter, int keyword);

#endif
