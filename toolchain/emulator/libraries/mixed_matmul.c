#include "mixed_matmul.h"

#include <stdlib.h>

#include "cblas.h"
#include "device/ptx/call.h"
#include "work.h"

_Static_assert(sizeof(MixedMatmul) <= sizeof((LibraryWork *)0)->arguments, "a call must fit");

// Its bits are 0 if the emulator lacks it.
static Type type_of(cudaDataType type) {
    switch (type) {
    case CUDA_R_64F: return (Type){DOUBLE, 64, 1};
    case CUDA_R_32F: return (Type){FLOAT, 32, 1};
    case CUDA_R_16F: return (Type){HALF, 16, 1};
    case CUDA_R_16BF: return (Type){BFLOAT, 16, 1};
    case CUDA_R_8F_E4M3: return (Type){E4M3, 8, 1};
    case CUDA_R_8F_E5M2: return (Type){E5M2, 8, 1};
    case CUDA_R_8I: return (Type){SIGNED, 8, 1};
    case CUDA_R_32I: return (Type){SIGNED, 32, 1};
    default: return (Type){0};
    }
}

static char *place_in(const Matrix *matrix, int64_t row, int64_t column) {
    const int64_t index =
        matrix->is_transposed ? row * matrix->stride + column : column * matrix->stride + row;
    return (char *)matrix->start + index * (type_of(matrix->type).bits / 8);
}

static double value_at(const void *place, cudaDataType type) {
    uint64_t bits = 0;
    memcpy(&bits, place, type_of(type).bits / 8);
    return real_of(bits, type_of(type), 0);
}

static double *as_doubles(const Matrix *matrix, int rows, int columns, bool as_tf32) {
    double *values = zeroed((size_t)rows * (size_t)columns, sizeof *values), *next = values;
    for (int column = 0; column < columns; column++)
        for (int row = 0; row < rows; row++)
            *next++ = value_at(place_in(matrix, row, column), matrix->type);
    const Type tf32 = {TF32, 32, 1};
    for (double *value = values; as_tf32 && value < next; value++)
        *value = real_of(bits_of(*value, tf32, TO_NEAREST, false), tf32, 0);
    return values;
}

// cuBLASLt's GELU is the approximation by tanh.
static double activated(double x, cublasLtEpilogue_t epilogue) {
    if (epilogue & CUBLASLT_EPILOGUE_GELU)
        return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
    return epilogue & CUBLASLT_EPILOGUE_RELU && x < 0 ? 0 : x;
}

// Tensor cores add 16 products of a 16-bit type at a time to a float. Doing the same here lets a
// program compare its own mma or wgmma with cuBLAS to the last bit, as it can on a GPU.
static double *product_of(const MixedMatmul *matmul) {
    const int m = matmul->m, n = matmul->n, k = matmul->k;
    const bool is_narrow = type_of(matmul->a.type).bits == 16;
    const bool as_tf32 = matmul->rounds_to_tf32 && matmul->a.type == CUDA_R_32F;
    double *a = as_doubles(&matmul->a, m, k, as_tf32), *b = as_doubles(&matmul->b, k, n, as_tf32),
           *product = zeroed((size_t)m * (size_t)n, sizeof *product);
    double started = 0;
    for (int done = 0, step = is_narrow ? 16 : k; done < k; done += step) {
        cblas_multiply(&(BlasCall){GEMM,
                                   sizeof *a,
                                   m,
                                   n,
                                   LESSER(step, k - done),
                                   {a + (size_t)done * (size_t)m, m, 0},
                                   {b + done, k, 0},
                                   {product, m, 0},
                                   .alpha_value = 1,
                                   .beta_value = 1});
        for (size_t i = 0; is_narrow && i < (size_t)m * (size_t)n; i++)
            product[i] = (float)product[i];
        if (done == 0) started = seconds_now(); // the first step also pays for the new memory
        if (done == 8 * step) library_forecast(started, 8.0 * step / k);
    }
    free(a), free(b);
    return product;
}

static void compute(const void *arguments) {
    const MixedMatmul *matmul = arguments;
    const double alpha = matmul->alpha ? value_at(matmul->alpha, matmul->scale_type)
                                       : matmul->alpha_value,
                 beta =
                     matmul->beta ? value_at(matmul->beta, matmul->scale_type) : matmul->beta_value;
    ANNOUNCE(library_multiplied, (double)matmul->m * matmul->n * matmul->k,
             type_of(matmul->a.type).bits / 8);
    double *product = product_of(matmul), *next = product;
    const Type type = type_of(matmul->d.type);
    for (int column = 0; column < matmul->n; column++) {
        for (int row = 0; row < matmul->m; row++) {
            double sum = alpha * *next++;
            if (beta != 0)
                sum += beta * value_at(place_in(&matmul->c, row, column), matmul->c.type);
            if (matmul->bias.start)
                sum += value_at(place_in(&matmul->bias, row, 0), matmul->bias.type);
            const uint64_t bits =
                bits_of(activated(sum, matmul->epilogue), type, TO_NEAREST, type.bits == 8);
            memcpy(place_in(&matmul->d, row, column), &bits, type.bits / 8);
        }
    }
    free(product);
}

// Returns false if cuBLAS would refuse the matrix.
static bool describe(Operand *into, const char *name, Use use, const Matrix *matrix, int rows,
                     int columns) {
    const int stored_rows = matrix->is_transposed ? columns : rows;
    *into = operand(name, use, matrix->start, type_of(matrix->type).bits / 8, stored_rows,
                    matrix->is_transposed ? rows : columns, matrix->stride);
    if (!type_of(matrix->type).bits)
        library_refuse("The emulator lacks the type of %s.", name);
    else if (matrix->stride < GREATER(stored_rows, 1))
        library_refuse("The leading dimension of %s is %lld, and must be at least %d. cuBLAS keeps "
                       "a matrix by columns.",
                       name, (long long)matrix->stride, stored_rows);
    else
        return true;
    return false;
}

static cublasStatus_t submit_one(const MixedMatmul *matmul, cudaStream_t stream) {
    const int m = matmul->m, n = matmul->n, k = matmul->k;
    const size_t scalar_bytes = type_of(matmul->scale_type).bits / 8;
    LibraryWork work = {.compute = compute};
    Operand *next = work.operands;
    if (!describe(next++, "A", USE_READ, &matmul->a, m, k) ||
        !describe(next++, "B", USE_READ, &matmul->b, k, n) ||
        (matmul->beta_value != 0 && !describe(next++, "C", USE_READ, &matmul->c, m, n)) ||
        (matmul->bias.start && !describe(next++, "the bias", USE_READ, &matmul->bias, m, 1)) ||
        !describe(next++, "its result", USE_WRITE, &matmul->d, m, n))
        return CUBLAS_STATUS_INVALID_VALUE;
    if (m == 0 || n == 0) return CUBLAS_STATUS_SUCCESS;
    if (matmul->alpha) *next++ = operand("alpha", USE_READ, matmul->alpha, scalar_bytes, 1, 1, 1);
    if (matmul->beta) *next = operand("beta", USE_READ, matmul->beta, scalar_bytes, 1, 1, 1);
    memcpy(work.arguments, matmul, sizeof *matmul);
    return library_submit(work, stream, HOST_GOES_ON) ? CUBLAS_STATUS_SUCCESS
                                                      : CUBLAS_STATUS_EXECUTION_FAILED;
}

// As an H100's cuBLAS answers. `computed_in` may also be a cudaDataType, as it was in CUDA 10.
bool mixed_matmul_takes(cudaDataType a, cudaDataType b, cudaDataType c, int computed_in) {
    bool is_taken = false;
    switch (mixed_matmul_scale_type(computed_in)) {
    case CUDA_R_16F: is_taken = a == CUDA_R_16F && c == a; break;
    case CUDA_R_64F: is_taken = a == CUDA_R_64F && c == a; break;
    case CUDA_R_32I: is_taken = a == CUDA_R_8I && c == CUDA_R_32I; break;
    case CUDA_R_32F:
        is_taken = a == CUDA_R_16F || a == CUDA_R_16BF
                       ? c == a || c == CUDA_R_32F
                       : (a == CUDA_R_32F || a == CUDA_R_8I) && c == CUDA_R_32F;
        break;
    default: break;
    }
    return is_taken && a == b;
}

cudaDataType mixed_matmul_scale_type(int computed_in) {
    switch (computed_in) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUDA_R_16F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC: return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
    default: return computed_in < CUBLAS_COMPUTE_16F ? (cudaDataType)computed_in : CUDA_R_32F;
    }
}

cublasStatus_t mixed_matmul_submit(MixedMatmul matmul, bool scalars_on_device,
                                   cudaStream_t stream) {
    if ((matmul.m | matmul.n | matmul.k | matmul.batch) < 0 || !matmul.alpha || !matmul.beta) {
        library_refuse("A size is negative, or alpha or beta is null.");
        return CUBLAS_STATUS_INVALID_VALUE;
    }
    if (!scalars_on_device) {
        matmul.alpha_value = value_at(matmul.alpha, matmul.scale_type);
        matmul.beta_value = value_at(matmul.beta, matmul.scale_type);
        matmul.alpha = matmul.beta = NULL;
    }
    cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
    for (int i = 0; i < matmul.batch && !status; i++) {
        status = submit_one(&matmul, stream);
        Matrix *const matrices[] = {&matmul.a, &matmul.b, &matmul.c, &matmul.d, NULL};
        for (size_t j = 0; matrices[j]; j++)
            if (matrices[j]->start)
                matrices[j]->start = (const char *)matrices[j]->start +
                                     matrices[j]->step * (type_of(matrices[j]->type).bits / 8);
    }
    return status;
}
