// Arrays that grow, and loops over them.
#ifndef LADDER_ARRAY_H
#define LADDER_ARRAY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression)
#define ARRAY_OF(Item)                                                                             \
    struct {                                                                                       \
        Item *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// Returns the new item, which is zero the first time that it is used. The items may move.
// The emulator and the tools each have a `grown` for this, since they manage memory differently.
#define APPEND(array)                                                                              \
    ((array).items =                                                                               \
         grown((array).items, &(array).capacity, (array).count + 1, sizeof *(array).items),        \
     &(array).items[(array).count++])

// `item` points to each in turn. The loop must not add to the array.
#define FOR_EACH(item, array)                                                                      \
    for (__typeof__(&*(array).items) item = (array).items;                                         \
         (array).count && item < (array).items + (array).count; item++)
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)

#endif
