// Trains the smallest language model there is: a table with a row for each letter, which holds a
// logit for each letter that might follow it. A step is the same as GPT-2's: clear the gradients,
// find the loss and its gradients, and update the weights.
//
//   ladder further/train/train.cu
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/book.h"

#define LETTERS 128
#define STEPS 30
#define RATE 0.3f
#define TEXT "the thread that reads the tile then tells the other threads that the tile is there"
#define PAIRS ((int)sizeof TEXT - 2)

struct Model {
    char text[sizeof TEXT];
    float weights[LETTERS][LETTERS], gradients[LETTERS][LETTERS];
    float means[LETTERS][LETTERS], squares[LETTERS][LETTERS]; // Adam's memory of the gradients
    float losses[STEPS];
};

// A thread for each letter of the text. Its loss is -log(the probability of the next letter).
__global__ void forward_and_backward(Model *m, int step) {
    const int letter = (unsigned char)m->text[threadIdx.x],
              target = (unsigned char)m->text[threadIdx.x + 1];
    const float *logits = m->weights[letter];
    float total = 0;
    for (int i = 0; i < LETTERS; i++)
        total += expf(logits[i]);
    atomicAdd(&m->losses[step], (logf(total) - logits[target]) / PAIRS);
    for (int i = 0; i < LETTERS; i++)
        atomicAdd(&m->gradients[letter][i], (expf(logits[i]) / total - (i == target)) / PAIRS);
}

// Adam, with a thread for each weight. It moves by its gradient's mean, over that gradient's size.
__global__ void update(Model *m, int step) {
    const int y = blockIdx.x, x = threadIdx.x;
    const float gradient = m->gradients[y][x];
    m->means[y][x] = 0.9f * m->means[y][x] + 0.1f * gradient;
    m->squares[y][x] = 0.95f * m->squares[y][x] + 0.05f * gradient * gradient;
    const float mean = m->means[y][x] / (1 - powf(0.9f, step + 1));
    const float square = m->squares[y][x] / (1 - powf(0.95f, step + 1));
    m->weights[y][x] -= RATE * mean / (sqrtf(square) + 1e-8f);
}

// The same step, for one letter's row. Returns its share of the loss.
static double step_on_cpu(int letter, int step) {
    static double weights[LETTERS][LETTERS], means[LETTERS][LETTERS], squares[LETTERS][LETTERS];
    double *row = weights[letter], follows[LETTERS] = {0}, count = 0, total = 0, loss = 0;
    for (int i = 0; i < PAIRS; i++)
        if (TEXT[i] == letter) follows[(unsigned char)TEXT[i + 1]]++, count++;
    for (int i = 0; i < LETTERS; i++)
        total += exp(row[i]);
    for (int i = 0; i < LETTERS; i++) {
        const double gradient = (count * exp(row[i]) / total - follows[i]) / PAIRS;
        loss -= follows[i] * log(exp(row[i]) / total) / PAIRS;
        means[letter][i] += 0.1 * (gradient - means[letter][i]);
        squares[letter][i] += 0.05 * (gradient * gradient - squares[letter][i]);
        row[i] -= RATE * means[letter][i] / (1 - pow(0.9, step + 1)) /
                  (sqrt(squares[letter][i] / (1 - pow(0.95, step + 1))) + 1e-8);
    }
    return loss;
}

static Model model;

int main(void) {
    memcpy(model.text, TEXT, sizeof TEXT);
    Model *dev_model;
    HANDLE_ERROR(cudaMalloc(&dev_model, sizeof model));
    HANDLE_ERROR(cudaMemcpy(dev_model, &model, sizeof model, cudaMemcpyHostToDevice));
    for (int step = 0; step < STEPS; step++) {
        HANDLE_ERROR(cudaMemset(dev_model->gradients, 0, sizeof model.gradients));
        forward_and_backward<<<1, PAIRS>>>(dev_model, step);
        update<<<LETTERS, LETTERS>>>(dev_model, step);
        HANDLE_ERROR(cudaGetLastError());
    }
    HANDLE_ERROR(cudaMemcpy(&model, dev_model, sizeof model, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(dev_model));

    int wrong = 0;
    for (int step = 0; step < STEPS; step++) {
        double loss = 0;
        for (int letter = 0; letter < LETTERS; letter++)
            loss += step_on_cpu(letter, step);
        wrong += !(fabs(model.losses[step] - loss) < 1e-3);
    }
    printf("the loss falls from %.2f to %.2f\n", model.losses[0], model.losses[STEPS - 1]);
    printf("%d of %d losses differ from the CPU's\n", wrong, STEPS);
    return wrong ? 1 : 0;
}
