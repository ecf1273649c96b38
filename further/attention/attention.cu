// Attention: each token takes a mix of the values of the tokens up to itself. A value's weight
// grows with how well its key matches the token's query.
// The CPU keeps every score. The kernel keeps none, by an online softmax.
//
//   ladder further/attention/attention.cu
#include <math.h>
#include <stdio.h>

#include "common/book.h"

#define LENGTH 100 // tokens
#define WIDTH 16   // numbers in a query, a key or a value
#define THREADS 32

struct Head {
    float q[LENGTH][WIDTH], k[LENGTH][WIDTH], v[LENGTH][WIDTH], out[LENGTH][WIDTH];
};

// A thread for each query.
__global__ void attend(Head *head) {
    const int query = blockIdx.x * blockDim.x + threadIdx.x;
    if (query >= LENGTH) return;

    float largest = -INFINITY, total = 0, mix[WIDTH] = {0};
    for (int key = 0; key <= query; key++) { // the causal mask: no later token is seen
        float score = 0;
        for (int i = 0; i < WIDTH; i++)
            score += head->q[query][i] * head->k[key][i];
        score /= sqrtf(WIDTH);

        // Weights are measured from the largest score so far. When that grows, the old ones shrink.
        const float new_largest = fmaxf(largest, score);
        const float shrink = expf(largest - new_largest), weight = expf(score - new_largest);
        largest = new_largest;
        total = total * shrink + weight;
        for (int i = 0; i < WIDTH; i++)
            mix[i] = mix[i] * shrink + weight * head->v[key][i];
    }
    for (int i = 0; i < WIDTH; i++)
        head->out[query][i] = mix[i] / total;
}

static Head head;

static double attend_on_cpu(int query, int column) {
    double scores[LENGTH] = {0}, total = 0, mix = 0;
    for (int key = 0; key <= query; key++)
        for (int i = 0; i < WIDTH; i++)
            scores[key] += head.q[query][i] * head.k[key][i] / sqrt(WIDTH);
    for (int key = 0; key <= query; key++)
        total += exp(scores[key]);
    for (int key = 0; key <= query; key++)
        mix += exp(scores[key]) / total * head.v[key][column];
    return mix;
}

int main(void) {
    for (int token = 0; token < LENGTH; token++) {
        for (int i = 0; i < WIDTH; i++) {
            head.q[token][i] = 2 * sinf((float)(token * i));
            head.k[token][i] = 2 * cosf((float)(token + i * i));
            head.v[token][i] = sinf((float)(3 * token + i));
        }
    }

    Head *dev_head;
    HANDLE_ERROR(cudaMalloc(&dev_head, sizeof head));
    HANDLE_ERROR(cudaMemcpy(dev_head, &head, sizeof head, cudaMemcpyHostToDevice));
    attend<<<(LENGTH + THREADS - 1) / THREADS, THREADS>>>(dev_head);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(&head, dev_head, sizeof head, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(dev_head));

    int wrong = 0;
    for (int token = 0; token < LENGTH; token++)
        for (int i = 0; i < WIDTH; i++)
            wrong += !(fabs(head.out[token][i] - attend_on_cpu(token, i)) < 1e-5);
    printf("%d of %d values differ from the CPU's\n", wrong, LENGTH * WIDTH);
    return wrong ? 1 : 0;
}
