// clang's sanitizer does not check the alignment of a struct that is copied whole, as a float4 is.
// So under clang, device code's casts to a pointer to a vector type are checked instead.
#ifndef CC_CASTS_H
#define CC_CASTS_H

#include "tokens.h"

// Adds the check if `word` is the vector type of such a cast.
void casts_check_alignment(Token *word);

#endif
