// Makes the arrays for one trial, and calls the function that is being marked.
#include "common/trial.h"

void saxpy(int n, float a, const float *x, float *y);

int main(int argc, char **argv) {
    trial_start(argc, argv, TRIAL_ON_HOST);
    const int n = trial_int("n");
    const float *x = trial_input<float>(n, -1, 1);
    float *y = trial_in_place<float>("y", n, -1, 1);
    saxpy(n, (float)trial_real("a"), x, y);
    return trial_finish();
}
