// The C++ that kernels use: templates, overloads, defaults, recursion, statics and virtual calls.
#include <algorithm>
#include <vector>

#include "common/book.h"

using namespace std;

struct Shape {
    __device__ virtual int corners() const {
        return 0;
    }
};
struct Square : Shape {
    __device__ int corners() const override {
        return 4;
    }
};

struct Card {
    int rank;
    bool operator<(const Card &other) const {
        return rank < other.rank;
    }
};

static int constructed;
static struct Counter {
    Counter() {
        constructed++;
    }
} counter;

namespace maths {
__device__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

template <int FACTOR, class T> __global__ void __launch_bounds__(32) scale(T *out) {
    *out *= FACTOR;
}
} // namespace maths

__global__ void store(int *out, int value = 5) {
    value += 1; // each thread has its own
    if (threadIdx.x == 1) *out = value;
}

__global__ void store(int *out, const char *) {
    static int calls;
    const Square square;
    const Shape *shape = &square;
    *out += shape->corners() + maths::fibonacci(10) + ++calls + (__func__[0] == 's');
}

int main() {
    int *out, result, evaluations = 0;
    HANDLE_ERROR(cudaMalloc(&out, sizeof result));
    store<<<1, 2>>>((evaluations++, out));
    void (*through_pointer)(int *) = maths::scale<3, int>;
    through_pointer<<<1, 1>>>(out);
    maths::scale<2><<<dim3(1, 1), 1>>>(out);
    for (int i = 0; i < 2; i++)
        store<<<1, 1>>>(out, "overload");
    HANDLE_ERROR(cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost));

    vector<Card> cards = {{3}, {1}, {2}};
    sort(cards.begin(), cards.end());
    swap(cards[0], cards[2]);
    ::swap(cards[0].rank, cards[1].rank);
    printf("%d %d %d %d%d%d\n", result, evaluations, constructed, cards[0].rank, cards[1].rank,
           cards[2].rank);
}
