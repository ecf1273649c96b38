// allocations N: holds N small allocations at once, and then frees them.
#include <vector>

#include "common/book.h"

int main(int, char **argv) {
    std::vector<void *> held(strtoul(argv[1], NULL, 10));
    for (void *&memory : held)
        HANDLE_ERROR(cudaMalloc(&memory, 64));
    for (void *memory : held)
        HANDLE_ERROR(cudaFree(memory));
}
