// What programs in the style of CUDA by Example expect of "book.h". Usable from C too.
#ifndef LADDER_BOOK_H
#define LADDER_BOOK_H

#include <stdio.h>
#include <stdlib.h>

#include "book/cuda12_names.h"
#include "book/errors.h"
#include "book/threads.h"

#ifdef __CUDACC__
#include "book/float_to_color.h"
#endif

static inline void *big_random_block(int bytes) {
    unsigned char *block = (unsigned char *)malloc((size_t)bytes);
    HANDLE_NULL(block);
    for (int i = 0; i < bytes; i++)
        block[i] = (unsigned char)rand();
    return block;
}

static inline int *big_random_block_int(int count) {
    int *block = (int *)malloc((size_t)count * sizeof(int));
    HANDLE_NULL(block);
    for (int i = 0; i < count; i++)
        block[i] = rand();
    return block;
}

#ifdef __cplusplus
// With two type parameters it is less specialised than std::swap, which so wins where both are
// seen.
template <class Left, class Right> void swap(Left &a, Right &b) {
    Left first = static_cast<Left &&>(a);
    a = static_cast<Right &&>(b);
    b = static_cast<Left &&>(first);
}
#endif

#endif
