// cuRAND's generators, and the types, the long sums and the TF32 of cuBLAS.
#include <cublas_v2.h>
#include <curand_kernel.h>

#include "common/book.h"

enum { ROOM = 1 << 24 };

template <class State> __global__ void draw(unsigned long long seed) {
    State state;
    curand_init(seed, 5, 1003, &state);
    const unsigned bits = curand(&state);
    const float uniform = curand_uniform(&state), normal = curand_normal(&state);
    const double wide = curand_uniform_double(&state), wide_normal = curand_normal_double(&state);
    skipahead(77, &state);
    printf("  %u %.7f %.3f %.14f %.10f %u, %d bytes\n", bits, uniform, normal, wide, wide_normal,
           curand(&state), (int)sizeof state);
}

template <class T> static T element(const T *on_device, size_t index) {
    T value = {};
    HANDLE_ERROR(cudaMemcpy(&value, on_device + index, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

template <class State> static void generate(const char *name, curandRngType_t type, void *room) {
    enum { COUNT = 300000 };
    printf("%s\n", name);
    draw<State><<<1, 1>>>(0);
    draw<State><<<1, 1>>>(0x123456789ABCDEF);
    HANDLE_ERROR(cudaDeviceSynchronize());
    for (int kind = 0; kind < 4; kind++) {
        curandGenerator_t generator;
        curandCreateGenerator(&generator, type);
        curandSetPseudoRandomGeneratorSeed(generator, 7);
        curandSetGeneratorOffset(generator, 6);
        if (kind == 0) curandGenerate(generator, (unsigned *)room, COUNT);
        if (kind == 1) curandGenerateUniformDouble(generator, (double *)room, COUNT);
        if (kind == 2) curandGenerateNormal(generator, (float *)room, COUNT, 1, 2);
        if (kind == 3) curandGenerateNormalDouble(generator, (double *)room, COUNT, 1, 2);
        for (size_t i : {0, 5, COUNT - 1})
            printf(kind == 2 ? " %.3f" : " %.10g", kind == 0   ? element((unsigned *)room, i)
                                                   : kind == 2 ? element((float *)room, i)
                                                               : element((double *)room, i));
        printf("\n");
        curandDestroyGenerator(generator);
    }
}

static void mixes_of_types(cublasHandle_t handle, char *room) {
    const cudaDataType types[] = {CUDA_R_16F, CUDA_R_16BF, CUDA_R_32F,
                                  CUDA_R_64F, CUDA_R_8I,   CUDA_R_32I};
    const double zero = 0;
    HANDLE_ERROR(cudaMemset(room, 0, 1 << 16));
    for (cublasComputeType_t computed_in :
         {CUBLAS_COMPUTE_16F, CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_64F,
          CUBLAS_COMPUTE_32I, CUBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16BF,
          CUBLAS_COMPUTE_32F_FAST_TF32}) {
        printf("computed in %d:", computed_in);
        for (cudaDataType a : types)
            for (cudaDataType b : types)
                for (cudaDataType c : types) {
                    const cublasStatus_t status = cublasGemmEx(
                        handle, CUBLAS_OP_T, CUBLAS_OP_N, 16, 16, 16, &zero, room, a, 16, room, b,
                        16, &zero, room + 4096, c, 16, computed_in, CUBLAS_GEMM_DEFAULT);
                    if (status == CUBLAS_STATUS_SUCCESS) printf(" %d,%d,%d", a, b, c);
                }
        printf("\n");
    }
}

__global__ void fill(float *out, int count, float value) {
    for (int i = threadIdx.x; i < count; i += blockDim.x)
        out[i] = value;
}

static void sums(cublasHandle_t handle, float *room) {
    enum { LONG = 3000000, SIDE = 256 };
    const float one = 1, zero = 0;
    float dot, magnitude, norm, *result = room + LONG;
    fill<<<1, 256>>>(room, LONG, 0.1f);
    cublasSdot(handle, LONG, room, 1, room, 1, &dot);
    cublasSasum(handle, LONG, room, 1, &magnitude);
    cublasSnrm2(handle, LONG, room, 1, &norm);
    cublasSgemv(handle, CUBLAS_OP_T, LONG, 1, &one, room, LONG, room, 1, &zero, result, 1);
    printf("long sums %.3g %.4g %.4g %.3g\n", dot, magnitude, norm, element(result, 0));

    // Just under, and just over, half of TF32's last place.
    for (float value : {1 + 3.0f / 8192, 1 + 5.0f / 8192}) {
        fill<<<1, 256>>>(room, SIDE * SIDE, value);
        for (cublasMath_t mode : {CUBLAS_DEFAULT_MATH, CUBLAS_TF32_TENSOR_OP_MATH}) {
            cublasSetMathMode(handle, mode);
            cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, SIDE, SIDE, SIDE, &one, room, SIDE, room,
                        SIDE, &zero, result, SIDE);
            printf("mode %d gives %.2f\n", mode, element(result, 0));
        }
    }
}

// The pool's memory outlasts a reset.
static void reset() {
    int *kept;
    HANDLE_ERROR(cudaMallocAsync(&kept, sizeof *kept, 0));
    HANDLE_ERROR(cudaMemset(kept, 1, sizeof *kept));
    HANDLE_ERROR(cudaDeviceReset());
    printf("after a reset %x\n", element(kept, 0));
    HANDLE_ERROR(cudaFree(kept));
}

int main() {
    void *room;
    HANDLE_ERROR(cudaMalloc(&room, ROOM));
    generate<curandStateXORWOW>("XORWOW", CURAND_RNG_PSEUDO_XORWOW, room);
    generate<curandStateMRG32k3a>("MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A, room);
    generate<curandStatePhilox4_32_10>("Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10, room);
    cublasHandle_t handle;
    cublasCreate(&handle);
    mixes_of_types(handle, (char *)room);
    sums(handle, (float *)room);
    cublasDestroy(handle);
    reset();
}
