// The loop of a language model, on a toy with one attention layer and made-up weights: score every
// token for coming next, take the best, and go round again.
// The GPU keeps a cache of keys and values. The CPU works them all out again for each token.
//
//   ladder further/gpt2/gpt2.cu
#include <math.h>
#include <stdio.h>

#include "common/book.h"

#define WIDTH 32 // numbers in a token's vector, and tokens in the vocabulary too
#define LENGTH 12

typedef float Vector[WIDTH];

struct Model {
    Vector tokens[WIDTH], positions[LENGTH], to_query[WIDTH], to_key[WIDTH], to_value[WIDTH];
};

struct Cache {
    Vector keys[LENGTH], values[LENGTH];
};

__host__ __device__ float dot(const Vector a, const Vector b) {
    float sum = 0;
    for (int i = 0; i < WIDTH; i++)
        sum += a[i] * b[i];
    return sum;
}

// One block. Thread i makes element i of each vector, and a barrier follows each vector.
__global__ void run_token(const Model *model, Cache *cache, int token, int position,
                          float *logits) {
    __shared__ Vector x, query, result;
    const int i = threadIdx.x;
    x[i] = model->tokens[token][i] + model->positions[position][i];
    __syncthreads();

    query[i] = dot(model->to_query[i], x);
    cache->keys[position][i] = dot(model->to_key[i], x);
    cache->values[position][i] = dot(model->to_value[i], x);
    __syncthreads();

    float total = 0, mix = 0; // the scores are small, so this softmax needs no maximum
    for (int earlier = 0; earlier <= position; earlier++) {
        const float weight = expf(dot(query, cache->keys[earlier]) / sqrtf(WIDTH));
        total += weight;
        mix += weight * cache->values[earlier][i];
    }
    result[i] = x[i] + mix / total;
    __syncthreads();

    logits[i] = dot(model->tokens[i], result);
}

static Model model;

static float logit_on_cpu(const int *text, int last, int candidate) {
    Vector x[LENGTH], query, key, value;
    for (int position = 0; position <= last; position++)
        for (int i = 0; i < WIDTH; i++)
            x[position][i] = model.tokens[text[position]][i] + model.positions[position][i];
    float total = 0, mix = 0;
    for (int position = 0; position <= last; position++) {
        for (int i = 0; i < WIDTH; i++) {
            query[i] = dot(model.to_query[i], x[last]);
            key[i] = dot(model.to_key[i], x[position]);
            value[i] = dot(model.to_value[i], x[position]);
        }
        const float weight = expf(dot(query, key) / sqrtf(WIDTH));
        total += weight;
        mix += weight * dot(model.tokens[candidate], value);
    }
    return dot(model.tokens[candidate], x[last]) + mix / total;
}

static void make_up(Vector *rows, int count, float size) {
    for (int i = 0; i < count * WIDTH; i++)
        rows[i / WIDTH][i % WIDTH] = size * (float)(rand() % 201 - 100) / 100;
}

int main(void) {
    make_up(model.tokens, WIDTH, 0.3f);
    make_up(model.positions, LENGTH, 1);
    make_up(model.to_query, WIDTH, 0.4f);
    make_up(model.to_key, WIDTH, 0.4f);
    make_up(model.to_value, WIDTH, 0.4f);

    Model *dev_model;
    Cache *dev_cache;
    float *dev_logits;
    HANDLE_ERROR(cudaMalloc(&dev_model, sizeof(Model)));
    HANDLE_ERROR(cudaMalloc(&dev_cache, sizeof(Cache)));
    HANDLE_ERROR(cudaMalloc(&dev_logits, sizeof(Vector)));
    HANDLE_ERROR(cudaMemcpy(dev_model, &model, sizeof model, cudaMemcpyHostToDevice));

    int text[LENGTH + 1] = {7}, wrong = 0; // the prompt is one token
    for (int position = 0; position < LENGTH; position++) {
        Vector logits;
        run_token<<<1, WIDTH>>>(dev_model, dev_cache, text[position], position, dev_logits);
        HANDLE_ERROR(cudaGetLastError());
        HANDLE_ERROR(cudaMemcpy(logits, dev_logits, sizeof logits, cudaMemcpyDeviceToHost));
        for (int token = 0; token < WIDTH; token++) {
            if (logits[token] > logits[text[position + 1]]) text[position + 1] = token;
            wrong += !(fabsf(logits[token] - logit_on_cpu(text, position, token)) < 1e-4f);
        }
    }

    HANDLE_ERROR(cudaFree(dev_model));
    HANDLE_ERROR(cudaFree(dev_cache));
    HANDLE_ERROR(cudaFree(dev_logits));
    printf("%d of %d logits differ from the CPU's\n", wrong, LENGTH * WIDTH);
    return wrong ? 1 : 0;
}
