// The sizes of a GPT-2. The comments give those of the smallest, with 124 million weights.
#ifndef GPT2_SHAPE_H
#define GPT2_SHAPE_H

typedef struct Shape {
    int layers;     // 12
    int heads;      // 12
    int width;      // 768 numbers stand for a token
    int hidden;     // 3072, in the middle of a layer's second half
    int vocabulary; // 50257 tokens
    int context;    // 1024 tokens at most in a text
    float epsilon;  // keeps a layer norm from dividing by zero
} Shape;

// What the kernels can take. Every published size is within these.
enum { WIDEST_HEAD = 64, MOST_WIDTH = 2048, MOST_HIDDEN = 4 * MOST_WIDTH, LONGEST_CONTEXT = 8192 };

#endif
