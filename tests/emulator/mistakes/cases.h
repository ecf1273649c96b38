// PROGRAM NAME [clean] runs one case with its mistake, or its near twin without it.
// A comment "NAME: SEVERITY: FAULT | ADVICE" gives the diagnosis for the line below it.
#ifndef TESTS__CASES_H
#define TESTS__CASES_H

#include "common/book.h"

enum { N = 64, BYTES = N * sizeof(int) };

struct Case {
    const char *name;
    void (*run)(bool wrong);
    const Case *next;
    Case(const char *own_name, void (*own_run)(bool))
        : name(own_name), run(own_run), next(first()) {
        first() = this;
    }
    static const Case *&first() {
        static const Case *head;
        return head;
    }
};

#define CASE(name)                                                                                 \
    static void name(bool);                                                                        \
    static const Case name##_case(#name, name);                                                    \
    static void name(bool wrong)

template <class T = int> T *unwritten(size_t count = N) {
    T *memory;
    HANDLE_ERROR(cudaMalloc(&memory, count * sizeof(T)));
    return memory;
}

template <class T = int> T *zeros(size_t count = N) {
    T *memory = unwritten<T>(count);
    HANDLE_ERROR(cudaMemset(memory, 0, count * sizeof(T)));
    return memory;
}

__global__ void fill(int *out, int value) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

int main(int argc, char **argv) {
    for (const Case *one = Case::first(); one; one = one->next)
        if (strcmp(one->name, argv[1]) == 0) {
            one->run(argc < 3);
            return 0;
        }
    return 3;
}

#endif
