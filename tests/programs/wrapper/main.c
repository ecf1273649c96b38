#include "common/book.h"
#include "kernel.h"

int main(void) {
    float values[] = {2, 3};
    square_all(values, 2);
    HANDLE_ERROR(cudaGetLastError());
    printf("%g %g\n", values[0], values[1]);
}
