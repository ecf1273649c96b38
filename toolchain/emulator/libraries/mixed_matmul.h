// D = f(alpha A B + beta C + bias), where each matrix has a type of its own.
#ifndef EMU_MIXED_MATMUL_H
#define EMU_MIXED_MATMUL_H

#include <cublasLt.h>

// By columns, unless it is transposed. `step` is the elements from one of a batch to the next.
typedef struct Matrix {
    const void *start;
    cudaDataType type;
    bool is_transposed;
    int64_t stride, step;
} Matrix;

typedef struct MixedMatmul {
    int m, n, k, batch;
    Matrix a, b, c, d, bias; // the last is one column, and has no start if there is none
    cudaDataType scale_type;
    cublasLtEpilogue_t epilogue;
    const void *alpha, *beta; // on the device, or else null once they are read into the two below
    double alpha_value, beta_value;
    bool rounds_to_tf32; // the floats of A and B
} MixedMatmul;

// Whether cublasGemmEx has a kernel for these types, and the type of its alpha and beta.
bool mixed_matmul_takes(cudaDataType a, cudaDataType b, cudaDataType c, int computed_in);
cudaDataType mixed_matmul_scale_type(int computed_in);

cublasStatus_t mixed_matmul_submit(MixedMatmul matmul, bool scalars_on_device, cudaStream_t stream);

#endif
