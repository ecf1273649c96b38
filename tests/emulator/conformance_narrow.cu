// The 8-bit floats, and cuBLAS's and cuBLASLt's products of narrow types.
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_fp8.h>
#include <stdio.h>

#include <vector>

template <class Fp8, class Pair, class Four>
__global__ void eight_bits(__nv_fp8_interpretation_t kind) {
    for (const float x : {0.f, -0.f, 1e-6f, 0.001f, 0.3f, 1.0625f, -17.f, 448.f, 464.f, 465.f, 6e4f,
                          7e4f, -INFINITY, NAN}) {
        const Fp8 narrow(x);
        printf("%02x %02x %04x %d, ", narrow.__x, __nv_cvt_float_to_fp8(x, __NV_NOSAT, kind),
               __nv_cvt_fp8_to_halfraw(narrow.__x, kind).x, (int)narrow);
    }
    const float4 four = (float4)Four(make_float4(1, -2.2f, 3.3f, 1000));
    printf("%04x %g %g %g\n", Pair(__floats2half2_rn(0.1f, -5)).__x, four.y, four.w,
           (float)(half)Fp8(__float2bfloat16(2.7f)));
}

enum { M = 16, N = 8, K = 32 };

// Small whole numbers, so that every sum is exact.
template <class T> T *matrix(int count, int seed) {
    std::vector<T> values(count);
    for (int i = 0; i < count; i++)
        values[i] = (T)(float)((i * seed + i / 5) % 7 - 3);
    T *on_device;
    cudaMalloc(&on_device, count * sizeof(T));
    cudaMemcpy(on_device, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
    return on_device;
}

template <class T>
void show(const char *name, cublasStatus_t status, const T *result, int count = M * N) {
    std::vector<T> values(count);
    cudaMemcpy(values.data(), result, count * sizeof(T), cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < count; i++)
        total += (float)values[i] * (1 + i % 11);
    printf("%s: status %d, %.2f, weighted total %.0f\n", name, status, (float)values[M + 3], total);
}

static void by_cublas() {
    cublasHandle_t handle;
    cublasCreate(&handle);
    const float alpha = 2, beta = -1;
    const half half_alpha = 1, half_beta = 2, *a = matrix<half>(2 * M * K, 3),
               *b = matrix<half>(2 * K * N, 5);
    half *halves = matrix<half>(M * N, 2);
    float *floats = matrix<float>(2 * M * N, 4);
    show("Hgemm",
         cublasHgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, M, N, K, &half_alpha, a, M, b, N, &half_beta,
                     halves, M),
         halves);
#define GEMM_EX(opa, lda, b_type)                                                                  \
    cublasGemmEx(handle, opa, CUBLAS_OP_N, M, N, K, &alpha, a, CUDA_R_16F, lda, b, b_type, K,      \
                 &beta, floats, CUDA_R_32F, M, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT)
    show("GemmEx", GEMM_EX(CUBLAS_OP_T, K, CUDA_R_16F), floats);
    show("too short a stride", GEMM_EX(CUBLAS_OP_T, M, CUDA_R_16F), floats);
    show("two types", GEMM_EX(CUBLAS_OP_N, M, CUDA_R_16BF), floats);
    show("batched",
         cublasGemmStridedBatchedEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, &alpha, a,
                                    CUDA_R_16F, M, M * K, b, CUDA_R_16F, K, 0, &beta, floats,
                                    CUDA_R_32F, M, M * N, 2, CUBLAS_COMPUTE_32F,
                                    CUBLAS_GEMM_DEFAULT),
         floats, 2 * M * N);
    const int one = 1, zero = 0;
    int *sums = matrix<int>(M * N, 1);
    show("bytes",
         cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, &one,
                      matrix<signed char>(M * K, 3), CUDA_R_8I, K, matrix<signed char>(K * N, 2),
                      CUDA_R_8I, K, &zero, sums, CUDA_R_32I, M, CUBLAS_COMPUTE_32I,
                      CUBLAS_GEMM_DEFAULT),
         sums);
    cublasDestroy(handle);
}

template <class T>
void by_cublaslt(const char *name, cudaDataType type, cublasLtEpilogue_t epilogue,
                 cublasLtOrder_t order) {
    cublasLtHandle_t handle;
    cublasLtMatmulDesc_t how;
    cublasLtMatrixLayout_t a, b, d;
    cublasLtMatmulPreference_t preference;
    cublasLtMatmulHeuristicResult_t choice;
    const cublasOperation_t transposed = CUBLAS_OP_T;
    const T *bias = matrix<T>(M, 2);
    T *result = matrix<T>(M * N, 6);
    const float alpha = 0.125f, beta = 1;
    int found;
    cublasLtCreate(&handle);
    cublasLtMatmulDescCreate(&how, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_TRANSA, &transposed,
                                   sizeof transposed);
    cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
    if (epilogue & CUBLASLT_EPILOGUE_BIAS)
        cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias,
                                       sizeof(void *));
    cublasLtMatrixLayoutCreate(&a, type, K, M, order ? M : K);
    cublasLtMatrixLayoutCreate(&b, type, K, N, order ? N : K);
    cublasLtMatrixLayoutCreate(&d, type, M, N, order ? N : M);
    for (cublasLtMatrixLayout_t layout : {a, b, d})
        cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &order,
                                         sizeof order);
    cublasLtMatmulPreferenceCreate(&preference);
    cublasLtMatmulAlgoGetHeuristic(handle, how, a, b, d, d, preference, 1, &choice, &found);
    show(name,
         cublasLtMatmul(handle, how, &alpha, matrix<T>(M * K, 3), a, matrix<T>(K * N, 5), b, &beta,
                        result, d, result, d, found ? &choice.algo : NULL, NULL, 0, 0),
         result);
    for (cublasLtMatrixLayout_t layout : {a, b, d})
        cublasLtMatrixLayoutDestroy(layout);
    cublasLtMatmulPreferenceDestroy(preference);
    cublasLtMatmulDescDestroy(how);
    cublasLtDestroy(handle);
}

int main() {
    eight_bits<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3><<<1, 1>>>(__NV_E4M3);
    eight_bits<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2><<<1, 1>>>(__NV_E5M2);
    cudaDeviceSynchronize();
    by_cublas();
    by_cublaslt<float>("by rows", CUDA_R_32F, CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_ORDER_ROW);
    by_cublaslt<__nv_bfloat16>("bias", CUDA_R_16BF, CUBLASLT_EPILOGUE_BIAS, CUBLASLT_ORDER_COL);
    by_cublaslt<half>("ReLU and bias", CUDA_R_16F, CUBLASLT_EPILOGUE_RELU_BIAS, CUBLASLT_ORDER_COL);
    by_cublaslt<float>("GELU and bias", CUDA_R_32F, CUBLASLT_EPILOGUE_GELU_BIAS,
                       CUBLASLT_ORDER_COL);
    return cudaDeviceReset();
}
