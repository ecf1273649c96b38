// Turns each row of scores into probabilities that add up to 1. One warp takes each row.
//
//   ladder further/softmax/softmax.cu
#include <float.h>
#include <math.h>
#include <stdio.h>

#include "common/book.h"

#define ROWS 64
#define COLUMNS 1000

// Launch it with one block of 32 threads for each row.
__global__ void softmax(const float *scores, float *probabilities) {
    const float *in = scores + blockIdx.x * COLUMNS;
    float *out = probabilities + blockIdx.x * COLUMNS;

    float most = -FLT_MAX;
    for (int i = threadIdx.x; i < COLUMNS; i += 32)
        most = fmaxf(most, in[i]);
    for (int gap = 16; gap > 0; gap /= 2) // with xor, every lane gets the result
        most = fmaxf(most, __shfl_xor_sync(0xFFFFFFFF, most, gap));

    float sum = 0;
    for (int i = threadIdx.x; i < COLUMNS; i += 32)
        sum += expf(in[i] - most); // at most exp(0), so it cannot overflow
    for (int gap = 16; gap > 0; gap /= 2)
        sum += __shfl_xor_sync(0xFFFFFFFF, sum, gap);

    for (int i = threadIdx.x; i < COLUMNS; i += 32)
        out[i] = expf(in[i] - most) / sum;
}

static float scores[ROWS][COLUMNS], probabilities[ROWS][COLUMNS];

// A double is wide enough for these scores without the maximum.
static int count_wrong_in(int row) {
    double sum = 0;
    int wrong = 0;
    for (int i = 0; i < COLUMNS; i++)
        sum += exp((double)scores[row][i]);
    for (int i = 0; i < COLUMNS; i++) {
        const double expected = exp((double)scores[row][i]) / sum;
        if (!(fabs(probabilities[row][i] - expected) < 1e-5 * expected)) wrong++;
    }
    return wrong;
}

int main(void) {
    for (int row = 0; row < ROWS; row++)
        for (int i = 0; i < COLUMNS; i++)
            scores[row][i] = (float)(2 * row) + 5 * sinf((float)(row + i));

    float *device_scores, *device_probabilities;
    HANDLE_ERROR(cudaMalloc(&device_scores, sizeof scores));
    HANDLE_ERROR(cudaMalloc(&device_probabilities, sizeof probabilities));
    HANDLE_ERROR(cudaMemcpy(device_scores, scores, sizeof scores, cudaMemcpyHostToDevice));

    softmax<<<ROWS, 32>>>(device_scores, device_probabilities);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(probabilities, device_probabilities, sizeof probabilities,
                            cudaMemcpyDeviceToHost));

    int wrong = 0;
    for (int row = 0; row < ROWS; row++)
        wrong += count_wrong_in(row);
    printf("%d of %d values differ from the CPU's\n", wrong, ROWS * COLUMNS);

    HANDLE_ERROR(cudaFree(device_scores));
    HANDLE_ERROR(cudaFree(device_probabilities));
    return wrong == 0 ? 0 : 1;
}
