// cuBLASLt's matmul, D = f(alpha A B + beta C + bias), with the descriptors that it needs.
#ifndef EMU__CUBLASLT_H
#define EMU__CUBLASLT_H

#include <stdint.h>

#include "cublas_v2.h"
#include "emu/cublas_lt_names.h"

typedef struct EmuLtAttributes *cublasLtMatmulDesc_t, *cublasLtMatrixLayout_t,
    *cublasLtMatmulPreference_t;

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle);
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle);
cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *made, cublasComputeType_t computed_in,
                                        cudaDataType scale_type);
cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *made, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t stride);
cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *made);

// The three kinds of descriptor are all tables of attributes.
cublasStatus_t cublasLtMatmulDescSetAttribute(struct EmuLtAttributes *table, int attribute,
                                              const void *value, size_t bytes);
cublasStatus_t cublasLtMatmulDescDestroy(struct EmuLtAttributes *table);
#define cublasLtMatrixLayoutSetAttribute cublasLtMatmulDescSetAttribute
#define cublasLtMatmulPreferenceSetAttribute cublasLtMatmulDescSetAttribute
#define cublasLtMatrixLayoutDestroy cublasLtMatmulDescDestroy
#define cublasLtMatmulPreferenceDestroy cublasLtMatmulDescDestroy

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t how,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t *results, int *found);
cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t how, const void *alpha,
                              const void *a, cublasLtMatrixLayout_t a_layout, const void *b,
                              cublasLtMatrixLayout_t b_layout, const void *beta, const void *c,
                              cublasLtMatrixLayout_t c_layout, void *d,
                              cublasLtMatrixLayout_t d_layout,
                              const cublasLtMatmulAlgo_t *algorithm, void *workspace,
                              size_t workspace_bytes, cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
