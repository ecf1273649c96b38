// cuBLASLt's descriptors, and the matmul that they describe.
#include <stdlib.h>
#include <string.h>

#include "mixed_matmul.h"
#include "runtime/call.h"
#include "work.h"

enum { AS_THE_RESULT = -1 };

// Each attribute's value, by its number.
typedef struct EmuLtAttributes {
    int64_t of[CUBLASLT_MATMUL_DESC_EMULATION_DESCRIPTOR + 1];
} Attributes;

// As in cuBLAS, either kind of handle will do.
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
    return cublasCreate((cublasHandle_t *)handle);
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
    return cublasDestroy((cublasHandle_t)handle);
}

static cublasStatus_t create(Attributes **made, Attributes first) {
    if (!made) return CUBLAS_STATUS_INVALID_VALUE;
    *made = memcpy(zeroed(1, sizeof first), &first, sizeof first);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *made, cublasComputeType_t computed_in,
                                        cudaDataType scale_type) {
    return create(
        made, (Attributes){{computed_in,
                            scale_type, [CUBLASLT_MATMUL_DESC_EPILOGUE] = CUBLASLT_EPILOGUE_DEFAULT,
                            [CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = AS_THE_RESULT}});
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *made, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t stride) {
    return create(
        made, (Attributes){{type, CUBLASLT_ORDER_COL, (int64_t)rows, (int64_t)columns, stride, 1}});
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *made) {
    return create(made, (Attributes){{0}});
}

cublasStatus_t cublasLtMatmulDescSetAttribute(Attributes *table, int attribute, const void *value,
                                              size_t bytes) {
    if (!table || !value || (size_t)attribute >= COUNT_OF(table->of) || bytes > sizeof *table->of)
        return CUBLAS_STATUS_INVALID_VALUE;
    table->of[attribute] = 0;
    memcpy(&table->of[attribute], value, bytes);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulDescDestroy(Attributes *table) {
    free(table);
    return CUBLAS_STATUS_SUCCESS;
}

// The emulator has one way to multiply, and it needs no workspace.
cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t how,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t *results,
                                              int *found) {
    if (!handle || !how || !a || !b || !c || !d || !preference || wanted < 1 || !results || !found)
        return CUBLAS_STATUS_INVALID_VALUE;
    *results = (cublasLtMatmulHeuristicResult_t){.wavesCount = 1};
    *found = 1;
    return CUBLAS_STATUS_SUCCESS;
}

#define OF(layout, attribute) (layout)->of[CUBLASLT_MATRIX_LAYOUT_##attribute]
#define HOW(attribute) how->of[CUBLASLT_MATMUL_DESC_##attribute]

static void check_not_lacking(const Attributes *how) {
    if (HOW(EPILOGUE) &
        ~(CUBLASLT_EPILOGUE_DEFAULT | CUBLASLT_EPILOGUE_RELU_BIAS | CUBLASLT_EPILOGUE_GELU))
        call_lacks("an epilogue with a second result or a gradient");
    if (HOW(POINTER_MODE) > CUBLASLT_POINTER_MODE_DEVICE || HOW(A_SCALE_POINTER) ||
        HOW(B_SCALE_POINTER) || HOW(C_SCALE_POINTER) || HOW(D_SCALE_POINTER) || HOW(AMAX_D_POINTER))
        call_lacks("scales other than one alpha and one beta");
    if (HOW(TRANSC) || HOW(BIAS_BATCH_STRIDE)) call_lacks("a transposed C, or a batch of biases");
}

static Matrix matrix_for(const void *start, const Attributes *layout, bool is_transposed) {
    if (OF(layout, ORDER) > CUBLASLT_ORDER_ROW || OF(layout, BATCH_MODE))
        call_lacks("a tiled layout, or an array of pointers");
    return (Matrix){start, (cudaDataType)OF(layout, TYPE),
                    is_transposed != (OF(layout, ORDER) == CUBLASLT_ORDER_ROW), OF(layout, LD),
                    OF(layout, STRIDED_BATCH_OFFSET)};
}

static bool has_shape(const Attributes *layout, bool is_transposed, int64_t rows, int64_t columns) {
    return OF(layout, ROWS) == (is_transposed ? columns : rows) &&
           OF(layout, COLS) == (is_transposed ? rows : columns);
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t how, const void *alpha,
                              const void *a, cublasLtMatrixLayout_t a_layout, const void *b,
                              cublasLtMatrixLayout_t b_layout, const void *beta, const void *c,
                              cublasLtMatrixLayout_t c_layout, void *d,
                              cublasLtMatrixLayout_t d_layout,
                              const cublasLtMatmulAlgo_t *algorithm, void *workspace,
                              size_t workspace_bytes, cudaStream_t stream) {
    API_CALL();
    (void)algorithm, (void)workspace, (void)workspace_bytes;
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!how || !a_layout || !b_layout || !c_layout || !d_layout)
        return CUBLAS_STATUS_INVALID_VALUE;
    check_not_lacking(how);
    const int64_t m = OF(d_layout, ROWS), n = OF(d_layout, COLS),
                  k = HOW(TRANSA) ? OF(a_layout, ROWS) : OF(a_layout, COLS);
    const bool has_bias = HOW(EPILOGUE) & CUBLASLT_EPILOGUE_BIAS;
    if (!has_shape(a_layout, HOW(TRANSA), m, k) || !has_shape(b_layout, HOW(TRANSB), k, n) ||
        !has_shape(c_layout, false, m, n) || (has_bias && !HOW(BIAS_POINTER))) {
        library_refuse("The shapes do not fit, or the bias is not set. A layout gives a matrix as "
                       "it is stored, before any transposing.");
        return CUBLAS_STATUS_INVALID_VALUE;
    }
    const Matrix bias = {has_bias ? (const void *)HOW(BIAS_POINTER) : NULL,
                         (cudaDataType)(HOW(BIAS_DATA_TYPE) == AS_THE_RESULT ? OF(d_layout, TYPE)
                                                                             : HOW(BIAS_DATA_TYPE)),
                         false, m, 0};
    const MixedMatmul matmul = {(int)m,
                                (int)n,
                                (int)k,
                                (int)OF(d_layout, BATCH_COUNT),
                                matrix_for(a, a_layout, HOW(TRANSA)),
                                matrix_for(b, b_layout, HOW(TRANSB)),
                                matrix_for(c, c_layout, false),
                                matrix_for(d, d_layout, false),
                                bias,
                                (cudaDataType)HOW(SCALE_TYPE),
                                (cublasLtEpilogue_t)HOW(EPILOGUE),
                                alpha,
                                beta,
                                0,
                                0,
                                HOW(COMPUTE_TYPE) == CUBLAS_COMPUTE_32F_FAST_TF32};
    return mixed_matmul_submit(matmul, HOW(POINTER_MODE), stream);
}
