// From C++17 on, <cmath> also brings Bessel functions and the like, and with them <limits> and part
// of <algorithm>. They take a fifth of a small program's build, and all are in namespace std. So a
// program that never names std is built without them.
#ifndef CC_LEAN_MATHS_H
#define CC_LEAN_MATHS_H

#include "toolchain/cc/rewriter/tokens.h"

#define LEAN_MATHS_FLAG "-D_GLIBCXX_BITS_SPECFUN_H" // that header's guard

// The tokens are those that the preprocessor gave with that flag.
bool lean_maths_is_enough(const Tokens *tokens);

#endif
