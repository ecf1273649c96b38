// Keeps a matrix in 4 bits for each weight, and multiplies it by a vector. Each group of weights
// has one scale, and each weight becomes a whole number of scales, from -7 to 7.
//
//   ladder further/quantised/quantised.cu
#include <math.h>
#include <stdio.h>

#include "common/book.h"

#define ROWS 50
#define COLUMNS 512
#define GROUP 128
#define GROUPS (COLUMNS / GROUP)

struct Layer {
    float weights[ROWS][COLUMNS], x[COLUMNS], y[ROWS];
    unsigned words[ROWS][COLUMNS / 8]; // 8 codes in each. A code is the number of scales, plus 8
    float scales[ROWS][GROUPS];
};

// A block for each row, and a thread for each group.
__global__ void quantise(Layer *layer) {
    const int row = blockIdx.x, first = threadIdx.x * GROUP;
    const float *weights = layer->weights[row];
    float largest = 0;
    for (int i = first; i < first + GROUP; i++)
        largest = fmaxf(largest, fabsf(weights[i]));
    const float scale = largest / 7;
    layer->scales[row][threadIdx.x] = scale;
    for (int i = first; i < first + GROUP; i++) {
        const int steps = scale == 0 ? 0 : (int)rintf(weights[i] / scale);
        layer->words[row][i / 8] |= (unsigned)(steps + 8) << i % 8 * 4;
    }
}

// A thread for each row. It never looks at the original weights.
__global__ void multiply(Layer *layer) {
    const int row = threadIdx.x;
    float sum = 0;
    for (int i = 0; i < COLUMNS; i++) {
        const int code = layer->words[row][i / 8] >> i % 8 * 4 & 15;
        sum += (code - 8) * layer->scales[row][i / GROUP] * layer->x[i];
    }
    layer->y[row] = sum;
}

static Layer layer;

// With the original weights, or with each rounded to its group's steps.
static double multiply_on_cpu(int row, int is_rounded) {
    double sum = 0;
    for (int first = 0; first < COLUMNS; first += GROUP) {
        const float *group = &layer.weights[row][first];
        float scale = 0;
        for (int i = 0; i < GROUP; i++)
            scale = fmaxf(scale, fabsf(group[i]) / 7);
        for (int i = 0; i < GROUP && scale > 0; i++)
            sum += (is_rounded ? rintf(group[i] / scale) * scale : group[i]) * layer.x[first + i];
    }
    return sum;
}

int main(void) {
    for (int i = 0; i < COLUMNS; i++) {
        layer.x[i] = sinf((float)(i * i));
        for (int row = 0; row < ROWS; row++) {
            const float sizes[] = {0, 1, 2, 9}; // some stretches are large, and some all zeros
            layer.weights[row][i] =
                sizes[(row + i / 128) % 4] * cosf((float)(row * 1000 + i * i * 3));
        }
    }

    Layer *dev_layer;
    HANDLE_ERROR(cudaMalloc(&dev_layer, sizeof layer));
    HANDLE_ERROR(cudaMemcpy(dev_layer, &layer, sizeof layer, cudaMemcpyHostToDevice));
    quantise<<<ROWS, GROUPS>>>(dev_layer);
    multiply<<<1, ROWS>>>(dev_layer);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(&layer, dev_layer, sizeof layer, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(dev_layer));

    int wrong = 0;
    double error = 0, size = 0;
    for (int row = 0; row < ROWS; row++) {
        wrong += !(fabs(layer.y[row] - multiply_on_cpu(row, 1)) < 1e-3);
        error += pow(layer.y[row] - multiply_on_cpu(row, 0), 2);
        size += pow(multiply_on_cpu(row, 0), 2);
    }
    printf("4 bits move the results by %.0f%%\n", 100 * sqrt(error / size));
    printf("%d of %d results differ from the CPU's\n", wrong, ROWS);
    return wrong ? 1 : 0;
}
