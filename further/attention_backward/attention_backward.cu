// The backward pass of causal attention. It keeps no scores: the forward pass leaves one number for
// each query, from which any weight can be found again. The CPU checks it by finite differences.
//
//   ladder further/attention_backward/attention_backward.cu
#include <math.h>
#include <stdio.h>

#include "common/book.h"

#define LENGTH 20 // tokens, with a thread for each
#define WIDTH 8

typedef float Tensor[LENGTH][WIDTH];
struct Head {
    Tensor q, k, v, out, d_out, dq, dk, dv;
    float log_totals[LENGTH]; // the logarithm of the sum that a query's softmax divides by
};

__device__ float dot(const float *a, const float *b) {
    float sum = 0;
    for (int i = 0; i < WIDTH; i++)
        sum += a[i] * b[i];
    return sum;
}

__device__ float weight(const Head *h, int query, int key) {
    return expf(dot(h->q[query], h->k[key]) / sqrtf(WIDTH) - h->log_totals[query]);
}

// A higher score gives its key more weight, which the query's other keys lose.
__device__ float d_score(const Head *h, int query, int key) {
    const float d_weight = dot(h->d_out[query], h->v[key]),
                delta = dot(h->d_out[query], h->out[query]);
    return weight(h, query, key) * (d_weight - delta) / sqrtf(WIDTH);
}

// A thread adds only to its own token's gradients: first as a query, and then as a key.
__global__ void backward(Head *h) {
    const int own = threadIdx.x;
    for (int key = 0; key <= own; key++) {
        const float d = d_score(h, own, key);
        for (int i = 0; i < WIDTH; i++)
            h->dq[own][i] += d * h->k[key][i];
    }
    for (int query = own; query < LENGTH; query++) {
        const float d = d_score(h, query, own), w = weight(h, query, own);
        for (int i = 0; i < WIDTH; i++) {
            h->dk[own][i] += d * h->q[query][i];
            h->dv[own][i] += w * h->d_out[query][i];
        }
    }
}

static Head head;

// Sets `out` and `log_totals`, and returns a loss whose gradient by `out` is d_out.
static double forward_on_cpu(void) {
    double loss = 0;
    for (int query = 0; query < LENGTH; query++) {
        double total = 0, mix[WIDTH] = {0};
        for (int key = 0; key <= query; key++) {
            double score = 0;
            for (int i = 0; i < WIDTH; i++)
                score += (double)head.q[query][i] * head.k[key][i] / sqrt(WIDTH);
            total += exp(score);
            for (int i = 0; i < WIDTH; i++)
                mix[i] += exp(score) * head.v[key][i];
        }
        head.log_totals[query] = (float)log(total);
        for (int i = 0; i < WIDTH; i++) {
            head.out[query][i] = (float)(mix[i] / total);
            loss += mix[i] / total * head.d_out[query][i];
        }
    }
    return loss;
}

static int count_wrong(Tensor gradients, Tensor values) {
    int wrong = 0;
    for (int i = 0; i < LENGTH * WIDTH; i++) {
        float *value = &values[i / WIDTH][i % WIDTH], kept = *value;
        const float above = *value = kept + 0.001f;
        const double higher = forward_on_cpu();
        const float below = *value = kept - 0.001f;
        const double slope = (higher - forward_on_cpu()) / (above - below);
        *value = kept;
        wrong += !(fabs(gradients[i / WIDTH][i % WIDTH] - slope) < 1e-4);
    }
    return wrong;
}

int main(void) {
    for (int token = 0; token < LENGTH; token++) {
        for (int i = 0; i < WIDTH; i++) {
            head.q[token][i] = 2 * sinf((float)(token * i + 1));
            head.k[token][i] = 2 * cosf((float)(token + i * i));
            head.v[token][i] = sinf((float)(3 * token + i));
            head.d_out[token][i] = cosf((float)(token * token + i));
        }
    }
    forward_on_cpu();

    Head *dev_head;
    HANDLE_ERROR(cudaMalloc(&dev_head, sizeof head));
    HANDLE_ERROR(cudaMemcpy(dev_head, &head, sizeof head, cudaMemcpyHostToDevice));
    backward<<<1, LENGTH>>>(dev_head);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(&head, dev_head, sizeof head, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(dev_head));

    const int wrong =
        count_wrong(head.dq, head.q) + count_wrong(head.dk, head.k) + count_wrong(head.dv, head.v);
    printf("%d of %d gradients differ from the CPU's\n", wrong, 3 * LENGTH * WIDTH);
    return wrong ? 1 : 0;
}
