// Layer normalisation of one row on the CPU, in doubles, forward and backward. It shares no
// function with the kernels. The tests check the backward pass by finite differences of the forward
// one.
#pragma once

#include <math.h>

struct RowOnCpu {
    const double *x;
    int columns;
    double mean = 0, scale = 0;

    RowOnCpu(const double *values, int count, double epsilon) : x(values), columns(count) {
        double variance = 0;
        for (int i = 0; i < columns; i++)
            mean += x[i];
        mean /= columns;
        for (int i = 0; i < columns; i++)
            variance += (x[i] - mean) * (x[i] - mean);
        scale = 1 / sqrt(variance / columns + epsilon);
    }

    double normed(int i) const {
        return (x[i] - mean) * scale;
    }

    void forward(const double *gain, const double *bias, double *y) const {
        for (int i = 0; i < columns; i++)
            y[i] = normed(i) * gain[i] + bias[i];
    }

    // Adds to all three gradients.
    void backward(const double *gain, const double *dy, double *dx, double *d_gain,
                  double *d_bias) const {
        double sum = 0, along = 0;
        for (int i = 0; i < columns; i++) {
            sum += dy[i] * gain[i];
            along += dy[i] * gain[i] * normed(i);
        }
        for (int i = 0; i < columns; i++) {
            dx[i] += scale * (dy[i] * gain[i] - (sum + normed(i) * along) / columns);
            d_gain[i] += dy[i] * normed(i);
            d_bias[i] += dy[i];
        }
    }
};
