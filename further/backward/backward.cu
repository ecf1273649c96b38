// The backward pass of layer normalisation: from the loss's gradient by each output, it finds the
// gradient by each input and each gain. The CPU finds the same by nudging each of them in turn.
//
//   ladder further/backward/backward.cu
#include <math.h>
#include <stdio.h>

#include "common/book.h"

#define ROWS 40
#define COLUMNS 12
#define THREADS 32
#define EPSILON 1e-5f

struct Layer {
    float x[ROWS][COLUMNS], gain[COLUMNS], dy[ROWS][COLUMNS];
    float dx[ROWS][COLUMNS], d_gain[COLUMNS];
};

// A thread for each row. Forward, y = normed * gain, where normed = (x - mean) * scale.
__global__ void backward(Layer *layer) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= ROWS) return;
    const float *x = layer->x[row], *dy = layer->dy[row];

    float mean = 0, variance = 0;
    for (int i = 0; i < COLUMNS; i++)
        mean += x[i] / COLUMNS;
    for (int i = 0; i < COLUMNS; i++)
        variance += (x[i] - mean) * (x[i] - mean) / COLUMNS;
    const float scale = rsqrtf(variance + EPSILON);

    // Each x also moves the mean and the scale, and so every output of its row.
    float by_mean = 0, by_scale = 0;
    for (int i = 0; i < COLUMNS; i++) {
        const float normed = (x[i] - mean) * scale, d_normed = dy[i] * layer->gain[i];
        by_mean += d_normed / COLUMNS;
        by_scale += d_normed * normed / COLUMNS;
        atomicAdd(&layer->d_gain[i], dy[i] * normed); // every row used this gain
    }
    for (int i = 0; i < COLUMNS; i++) {
        const float normed = (x[i] - mean) * scale, d_normed = dy[i] * layer->gain[i];
        layer->dx[row][i] = scale * (d_normed - by_mean - normed * by_scale);
    }
}

static Layer layer;

// A stand-in for the rest of a model: a loss whose gradient by y is just dy.
static double loss_on_cpu(void) {
    double loss = 0;
    for (int row = 0; row < ROWS; row++) {
        double mean = 0, variance = 0;
        for (int i = 0; i < COLUMNS; i++)
            mean += (double)layer.x[row][i] / COLUMNS;
        for (int i = 0; i < COLUMNS; i++)
            variance += pow(layer.x[row][i] - mean, 2) / COLUMNS;
        for (int i = 0; i < COLUMNS; i++)
            loss += (layer.x[row][i] - mean) / sqrt(variance + EPSILON) * layer.gain[i] *
                    layer.dy[row][i];
    }
    return loss;
}

// A finite difference: how much the loss moves, over how much the value did.
static int is_wrong(float gradient, float *value) {
    const float kept = *value, above = kept + 0.001f, below = kept - 0.001f;
    *value = above;
    const double higher = loss_on_cpu();
    *value = below;
    const double lower = loss_on_cpu();
    *value = kept;
    return !(fabs(gradient - (higher - lower) / (above - below)) < 1e-4);
}

int main(void) {
    for (int i = 0; i < COLUMNS; i++) {
        layer.gain[i] = 1 + 0.5f * sinf((float)i);
        for (int row = 0; row < ROWS; row++) {
            layer.x[row][i] = 2 * sinf((float)(row + i * i));
            layer.dy[row][i] = cosf((float)(row * row + 2 * i));
        }
    }

    Layer *dev_layer;
    HANDLE_ERROR(cudaMalloc(&dev_layer, sizeof layer));
    HANDLE_ERROR(cudaMemcpy(dev_layer, &layer, sizeof layer, cudaMemcpyHostToDevice));
    backward<<<(ROWS + THREADS - 1) / THREADS, THREADS>>>(dev_layer);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(&layer, dev_layer, sizeof layer, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(dev_layer));

    int wrong = 0;
    for (int i = 0; i < COLUMNS; i++) {
        wrong += is_wrong(layer.d_gain[i], &layer.gain[i]);
        for (int row = 0; row < ROWS; row++)
            wrong += is_wrong(layer.dx[row][i], &layer.x[row][i]);
    }
    printf("%d of %d gradients differ from the CPU's\n", wrong, (ROWS + 1) * COLUMNS);
    return wrong ? 1 : 0;
}
