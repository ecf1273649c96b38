// Device code's arithmetic, under each of nvcc's flags that change it. Every value is printed as
// its bits, and comes from memory, so that no compiler can work it out beforehand.
#include <stdint.h>
#include <string.h>

#include "common/book.h"

enum { MOST = 64 };

struct Results {
    int count;
    char names[MOST][40];
    unsigned long long bits[MOST];

    template <class T> __device__ void add(const char *name, T value) {
        bits[count] = 0;
        memcpy(&bits[count], &value, sizeof value);
        for (int i = 0; i < 39 && (i == 0 || name[i - 1]); i++)
            names[count][i] = name[i];
        count++;
    }
};

#define SHOW(...) results->add(#__VA_ARGS__, __VA_ARGS__)

struct Given {
    float a[12], square, tiny, huge, minus, nan;
    double wide[2], wide_square, wide_tiny;
    int three;
};

struct Vector {
    float x, y;
};

static __device__ Vector operator*(float scale, Vector v) {
    return {scale * v.x, scale * v.y};
}

static __device__ Vector operator+(Vector a, Vector b) {
    return {a.x + b.x, a.y + b.y};
}

static __host__ __device__ float on_either_side(float a, float square) {
    return a * a - square;
}

template <class T> static __device__ T in_a_template(T a, T square) {
    T sum = -square;
    sum += a * a;
    return sum;
}

static __device__ unsigned returned(float x) {
    return x;
}

// Each line has its own copy of `a`, or nvcc would share one product among them.
__global__ void products(const Given *given, Results *results) {
    const float *a = given->a, square = given->square;
    SHOW(a[0] * a[0] - square);
    SHOW(square - a[1] * a[1]);
    SHOW(-(a[2] * a[2]) + square);
    SHOW(a[3] * a[3] + a[4] * -a[5]);
    SHOW(__fmul_rn(a[6], a[6]) - square);
    SHOW(a[7] * a[7] - (double)square);
    SHOW(given->three * a[8] - 3.0003f);
    SHOW(on_either_side(a[9], square));
    SHOW(in_a_template(a[10], square));
    const float product = a[11] * a[11];
    SHOW(product - square);
    SHOW(given->wide[0] * given->wide[0] - given->wide_square);
    SHOW(in_a_template(given->wide[1], given->wide_square));
    SHOW(square + 0.1f * -10.002f);
    SHOW((2 * Vector{1, a[0]} + Vector{1, 2}).y);
}

__global__ void casts(const Given *given, Results *results) {
    const float huge = given->huge, minus = given->minus;
    SHOW((int)huge);
    SHOW((int)-huge);
    SHOW((int)given->nan);
    SHOW((unsigned)minus);
    SHOW(unsigned(huge));
    SHOW(static_cast<uint64_t>(minus));
    SHOW((long long)huge);
    SHOW((unsigned char)minus);
    SHOW((unsigned char)(-100 * minus));
    SHOW((short)huge);
    SHOW((unsigned)(double)minus);
    SHOW(make_uint2(minus, huge));
    SHOW(returned(minus));
    const unsigned declared = minus;
    int assigned[1];
    assigned[0] = huge;
    SHOW(declared);
    SHOW(assigned[0]);
}

__global__ void extremes(const Given *given, Results *results) {
    SHOW(given->tiny * 0.25f);
    SHOW(8 / given->huge > 0);
    SHOW(given->wide_tiny * 0.25);
    SHOW(given->wide_tiny / 8 + given->wide_tiny / 16);
    SHOW(isnan(powf(given->minus, given->three))); // NOCHECK(NaN)
}

#define CONSTANT(Type, constraint, text)                                                           \
    {                                                                                              \
        Type value;                                                                                \
        asm(text : "=" constraint(value));                                                         \
        results->add(text, value);                                                                 \
    }

__global__ void constants(const Given *, Results *results){
    CONSTANT(int, "r", "mov.u32 %0, 0b101 + 010 + 0x1fU;")
        CONSTANT(int, "r", "mov.u32 %0, (1 << 4) | 3 ^ 1;")
            CONSTANT(int, "r", "mov.s32 %0, 7 > 2 ? -7 / 2 : 9;")
                CONSTANT(long long, "l", "mov.b64 %0, 1 << 40;")
                    CONSTANT(float, "f", "mov.f32 %0, 0d3FF8000000000000;")
                        CONSTANT(float, "f", "mov.f32 %0, -1.5e-3;")
                            CONSTANT(float, "f", "add.f32 %0, 1e2, .5;")
                                CONSTANT(float, "f", "mov.b32 %0, 0F7FC00001;")
                                    CONSTANT(double, "d", "mov.f64 %0, -0D3FF8000000000000;")}

#ifdef __CUDA_ARCH__
__device__ int first_value = 0;
#else
__device__ int first_value = 7;
#endif

__global__ void sides(const Given *, Results *results) {
    SHOW(first_value);
}

int main() {
    Given given = {{}, 0, 2e-38f, 2e38f, -3, NAN, {1.0000001, 1.0000001}, 0, 3e-308, 3};
    for (float &a : given.a)
        a = 1.0001f;
    given.square = given.a[0] * given.a[0];
    given.wide_square = given.wide[0] * given.wide[0];
    printf("on the host %g\n", on_either_side(given.a[0], given.square));

    static Results results;
    Given *device_given;
    Results *device_results;
    HANDLE_ERROR(cudaMalloc(&device_given, sizeof given));
    HANDLE_ERROR(cudaMalloc(&device_results, sizeof results));
    HANDLE_ERROR(cudaMemcpy(device_given, &given, sizeof given, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemset(device_results, 0, sizeof results));
    for (auto kernel : {products, casts, extremes, constants, sides})
        kernel<<<1, 1>>>(device_given, device_results);
    HANDLE_ERROR(cudaMemcpy(&results, device_results, sizeof results, cudaMemcpyDeviceToHost));
    for (int i = 0; i < results.count; i++)
        printf("%s: %llx\n", results.names[i], results.bits[i]);
}
