// y[i] = a * x[i] + y[i], on the GPU. See task.md.
#include <stdio.h>

#include "common/book.h" // HANDLE_ERROR(call) stops the program if a CUDA call fails

__global__ void saxpy_kernel(int n, float a, const float *x, float *y) {
    // Your kernel here.
}

// x and y are in the host's memory. Allocate, copy in, launch, copy back, and free.
void saxpy(int n, float a, const float *x, float *y) {
    // Your launch here.
}

int main(void) {
    const float x[] = {1, 2, 3};
    float y[] = {10, 20, 30};
    saxpy(3, 2, x, y);
    printf("got %g %g %g, expected 12 24 36\n", y[0], y[1], y[2]);
    return 0;
}
