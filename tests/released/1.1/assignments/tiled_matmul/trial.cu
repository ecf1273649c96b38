// Makes the matrices for one trial, and calls the function that is being marked.
#include "common/trial.h"

void matmul(const float *a, const float *b, float *c, int m, int n, int k);

int main(int argc, char **argv) {
    trial_start(argc, argv, TRIAL_ON_DEVICE);
    const int m = trial_int("m"), n = trial_int("n"), k = trial_int("k");
    const float *a = trial_input<float>(m * k, -1, 1);
    const float *b = trial_input<float>(k * n, -1, 1);
    matmul(a, b, trial_output<float>("c", m * n), m, n, k);
    return trial_finish();
}
