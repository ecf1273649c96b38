// cuBLAS and cuRAND.
#include <cublas_v2.h>
#include <curand_kernel.h>

#include "common/book.h"

static void show(const char *name, const float *on_device, int count) {
    float values[6] = {};
    HANDLE_ERROR(cudaMemcpy(values, on_device, count * sizeof(float), cudaMemcpyDeviceToHost));
    printf("%s", name);
    for (int i = 0; i < count; i++)
        printf(" %.4f", values[i]);
    printf("\n");
}

static void linear_algebra(float *a, float *c) {
    const float values[6] = {1, -2, 3, 4, -7, 6}, two = 2, one = 1, zero = 0;
    float result;
    int position;
    cublasHandle_t handle;
    cublasCreate(&handle);
    cublasSetMatrix(2, 3, sizeof(float), values, 2, a, 2);
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 2, 2, 3, &two, a, 2, a, 2, &zero, c, 2);
    show("gemm", c, 4);
    cublasSgemv(handle, CUBLAS_OP_T, 2, 3, &one, a, 2, a, 2, &one, c, 1);
    show("gemv", c, 3);
    cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 3, 2, &one, a, 2, &zero, a, 3, c, 3);
    cublasSaxpy(handle, 3, &two, a, 2, c, 1);
    cublasSscal(handle, 2, &two, c, 5);
    cublasSger(handle, 2, 2, &one, a, 1, a, 2, c, 3);
    show("geam, axpy, scal and ger", c, 6);
    cublasSdot(handle, 6, a, 1, c, 1, &result);
    cublasIsamax(handle, 6, a, 1, &position);
    printf("dot %g, amax %d\n", result, position);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    cublasSnrm2(handle, 2, a + 2, 1, c);
    cublasSasum(handle, 6, a, 1, c + 1);
    show("nrm2 and asum", c, 2);
    cublasDestroy(handle);
}

static void queued_copies(float *a) {
    const float values[6] = {1, 2, 3, 4, 5, 6};
    float back[6] = {};
    cudaStream_t stream;
    HANDLE_ERROR(cudaStreamCreate(&stream));
    cublasSetMatrixAsync(2, 3, sizeof(float), values, 2, a, 2, stream);
    cublasSetVectorAsync(2, sizeof(float), values + 3, 2, a, 3, stream);
    cublasGetMatrixAsync(2, 2, sizeof(float), a, 3, back, 2, stream);
    cublasGetVectorAsync(2, sizeof(float), a + 2, 3, back + 4, 1, stream);
    HANDLE_ERROR(cudaStreamSynchronize(stream));
    HANDLE_ERROR(cudaStreamDestroy(stream));
    printf("queued copies");
    for (const float value : back)
        printf(" %g", value);
    printf("\n");
}

__global__ void draw() {
    curandState state;
    curand_init(0x123456789ull, 1000003, 77, &state);
    printf("%u ", curand(&state));
    printf("%.7f ", curand_uniform(&state));
    printf("%.15f", curand_uniform_double(&state));
    for (int i = 0; i < 3; i++)
        printf(" %.4f", curand_normal(&state));
    printf(" %.9f\n", curand_normal_double(&state));
}

int main() {
    float *a, *c;
    HANDLE_ERROR(cudaMalloc(&a, 6 * sizeof(float)));
    HANDLE_ERROR(cudaMalloc(&c, 10000 * sizeof(float)));
    linear_algebra(a, c);
    queued_copies(a);
    draw<<<1, 1>>>();
    HANDLE_ERROR(cudaDeviceSynchronize());

    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandSetPseudoRandomGeneratorSeed(generator, 42);
    curandGenerateUniform(generator, c, 5000);
    show("uniform", c + 4094, 4);
    curandGenerateUniform(generator, c, 4);
    show("and on", c, 4);
    curandSetGeneratorOffset(generator, 0);
    curandGenerateNormal(generator, c, 10000, 1, 2);
    show("normal", c + 8190, 4);
    curandDestroyGenerator(generator);
}
