// cuBLAS's constants and types, with the toolkit's values and layouts, as a table.
#ifndef EMU_CUBLAS_NAMES_H
#define EMU_CUBLAS_NAMES_H

#include "cublas_statuses.h"
#include "runtime_names.h"

// clang-format off
#define CUBLASAPI
#define CUBLASWINAPI

typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL }
    cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_HERMITAN = 2, CUBLAS_OP_CONJG }
    cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;
typedef enum { CUBLAS_GEMM_DFALT = -1, CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_ALGO0,
    CUBLAS_GEMM_ALGO1, CUBLAS_GEMM_ALGO2, CUBLAS_GEMM_ALGO3, CUBLAS_GEMM_ALGO4, CUBLAS_GEMM_ALGO5,
    CUBLAS_GEMM_ALGO6, CUBLAS_GEMM_ALGO7, CUBLAS_GEMM_ALGO8, CUBLAS_GEMM_ALGO9, CUBLAS_GEMM_ALGO10,
    CUBLAS_GEMM_ALGO11, CUBLAS_GEMM_ALGO12, CUBLAS_GEMM_ALGO13, CUBLAS_GEMM_ALGO14,
    CUBLAS_GEMM_ALGO15, CUBLAS_GEMM_ALGO16, CUBLAS_GEMM_ALGO17, CUBLAS_GEMM_ALGO18,
    CUBLAS_GEMM_ALGO19, CUBLAS_GEMM_ALGO20, CUBLAS_GEMM_ALGO21, CUBLAS_GEMM_ALGO22,
    CUBLAS_GEMM_ALGO23, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99, CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CUBLAS_GEMM_ALGO0_TENSOR_OP, CUBLAS_GEMM_ALGO1_TENSOR_OP, CUBLAS_GEMM_ALGO2_TENSOR_OP,
    CUBLAS_GEMM_ALGO3_TENSOR_OP, CUBLAS_GEMM_ALGO4_TENSOR_OP, CUBLAS_GEMM_ALGO5_TENSOR_OP,
    CUBLAS_GEMM_ALGO6_TENSOR_OP, CUBLAS_GEMM_ALGO7_TENSOR_OP, CUBLAS_GEMM_ALGO8_TENSOR_OP,
    CUBLAS_GEMM_ALGO9_TENSOR_OP, CUBLAS_GEMM_ALGO10_TENSOR_OP, CUBLAS_GEMM_ALGO11_TENSOR_OP,
    CUBLAS_GEMM_ALGO12_TENSOR_OP, CUBLAS_GEMM_ALGO13_TENSOR_OP, CUBLAS_GEMM_ALGO14_TENSOR_OP,
    CUBLAS_GEMM_ALGO15_TENSOR_OP, CUBLAS_GEMM_AUTOTUNE = 999 } cublasGemmAlgo_t;
typedef enum { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH, CUBLAS_FP32_EMULATED_BF16X9_MATH,
    CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH = 8, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
    } cublasMath_t;
typedef cudaDataType cublasDataType_t;
typedef enum { CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_16F_PEDANTIC, CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_32F_FAST_16F = 74, CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77, CUBLAS_COMPUTE_32F_EMULATED_16BFX9, CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_64F_PEDANTIC, CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT = 79,
    CUBLAS_COMPUTE_32I = 72, CUBLAS_COMPUTE_32I_PEDANTIC } cublasComputeType_t;
typedef enum { CUBLAS_EMULATION_STRATEGY_DEFAULT, CUBLAS_EMULATION_STRATEGY_PERFORMANT,
    CUBLAS_EMULATION_STRATEGY_EAGER } cublasEmulationStrategy_t;
typedef struct cublasContext *cublasHandle_t;
typedef void (*cublasLogCallback)(const char *);

// The functions that the emulator lacks.
#define EMU_CUBLAS_LACKS(X) \
    X(cublasAsumEx) X(cublasAxpyEx) X(cublasCaxpy) X(cublasCcopy) X(cublasCdgmm) X(cublasCdotc) \
    X(cublasCdotu) X(cublasCgbmv) X(cublasCgeam) X(cublasCgelsBatched) X(cublasCgemm) \
    X(cublasCgemm3m) X(cublasCgemm3mBatched) X(cublasCgemm3mEx) X(cublasCgemm3mStridedBatched) \
    X(cublasCgemmBatched) X(cublasCgemmEx) X(cublasCgemmStridedBatched) X(cublasCgemv) \
    X(cublasCgemvBatched) X(cublasCgemvStridedBatched) X(cublasCgeqrfBatched) X(cublasCgerc) \
    X(cublasCgeru) X(cublasCgetrfBatched) X(cublasCgetriBatched) X(cublasCgetrsBatched) \
    X(cublasChbmv) X(cublasChemm) X(cublasChemv) X(cublasCher) X(cublasCher2) X(cublasCher2k) \
    X(cublasCherk) X(cublasCherk3mEx) X(cublasCherkEx) X(cublasCherkx) X(cublasChpmv) \
    X(cublasChpr) X(cublasChpr2) X(cublasCmatinvBatched) X(cublasCopyEx) X(cublasCrot) \
    X(cublasCrotg) X(cublasCscal) X(cublasCsrot) X(cublasCsscal) X(cublasCswap) X(cublasCsymm) \
    X(cublasCsymv) X(cublasCsyr) X(cublasCsyr2) X(cublasCsyr2k) X(cublasCsyrk) X(cublasCsyrk3mEx) \
    X(cublasCsyrkEx) X(cublasCsyrkx) X(cublasCtbmv) X(cublasCtbsv) X(cublasCtpmv) X(cublasCtpsv) \
    X(cublasCtpttr) X(cublasCtrmm) X(cublasCtrmv) X(cublasCtrsm) X(cublasCtrsmBatched) \
    X(cublasCtrsv) X(cublasCtrttp) X(cublasDdgmm) X(cublasDgbmv) X(cublasDgelsBatched) \
    X(cublasDgemmBatched) X(cublasDgemmGroupedBatched) X(cublasDgemvBatched) \
    X(cublasDgemvStridedBatched) X(cublasDgeqrfBatched) X(cublasDgetrfBatched) \
    X(cublasDgetriBatched) X(cublasDgetrsBatched) X(cublasDmatinvBatched) X(cublasDotEx) \
    X(cublasDotcEx) X(cublasDrot) X(cublasDrotg) X(cublasDrotm) X(cublasDrotmg) X(cublasDsbmv) \
    X(cublasDspmv) X(cublasDspr) X(cublasDspr2) X(cublasDswap) X(cublasDsymm) X(cublasDsymv) \
    X(cublasDsyr) X(cublasDsyr2) X(cublasDsyr2k) X(cublasDsyrk) X(cublasDsyrkx) X(cublasDtbmv) \
    X(cublasDtbsv) X(cublasDtpmv) X(cublasDtpsv) X(cublasDtpttr) X(cublasDtrmm) X(cublasDtrmv) \
    X(cublasDtrsm) X(cublasDtrsmBatched) X(cublasDtrsv) X(cublasDtrttp) X(cublasDzasum) \
    X(cublasDznrm2) X(cublasGemmBatchedEx) X(cublasGemmGroupedBatchedEx) X(cublasGetAtomicsMode) \
    X(cublasGetEmulationSpecialValuesSupport) X(cublasGetEmulationStrategy) \
    X(cublasGetFixedPointEmulationMantissaBitCountPointer) \
    X(cublasGetFixedPointEmulationMantissaBitOffset) \
    X(cublasGetFixedPointEmulationMantissaControl) \
    X(cublasGetFixedPointEmulationMaxMantissaBitCount) X(cublasGetLoggerCallback) \
    X(cublasGetMathMode) X(cublasGetPointerMode) X(cublasGetProperty) X(cublasGetSmCountTarget) \
    X(cublasGetVersion) X(cublasHSHgemvBatched) X(cublasHSHgemvStridedBatched) \
    X(cublasHSSgemvBatched) X(cublasHSSgemvStridedBatched) X(cublasHgemmBatched) \
    X(cublasHgemmStridedBatched) X(cublasIamaxEx) X(cublasIaminEx) X(cublasIcamax) X(cublasIcamin) \
    X(cublasIdamin) X(cublasIsamin) X(cublasIzamax) X(cublasIzamin) X(cublasLoggerConfigure) \
    X(cublasMigrateComputeType) X(cublasNrm2Ex) X(cublasRotEx) X(cublasRotgEx) X(cublasRotmEx) \
    X(cublasRotmgEx) X(cublasScalEx) X(cublasScasum) X(cublasScnrm2) X(cublasSdgmm) \
    X(cublasSetAtomicsMode) X(cublasSetEmulationSpecialValuesSupport) \
    X(cublasSetEmulationStrategy) X(cublasSetFixedPointEmulationMantissaBitCountPointer) \
    X(cublasSetFixedPointEmulationMantissaBitOffset) \
    X(cublasSetFixedPointEmulationMantissaControl) \
    X(cublasSetFixedPointEmulationMaxMantissaBitCount) X(cublasSetLoggerCallback) \
    X(cublasSetSmCountTarget) X(cublasSetWorkspace) X(cublasSgbmv) X(cublasSgelsBatched) \
    X(cublasSgemmBatched) X(cublasSgemmEx) X(cublasSgemmGroupedBatched) X(cublasSgemvBatched) \
    X(cublasSgemvStridedBatched) X(cublasSgeqrfBatched) X(cublasSgetrfBatched) \
    X(cublasSgetriBatched) X(cublasSgetrsBatched) X(cublasSmatinvBatched) X(cublasSrot) \
    X(cublasSrotg) X(cublasSrotm) X(cublasSrotmg) X(cublasSsbmv) X(cublasSspmv) X(cublasSspr) \
    X(cublasSspr2) X(cublasSswap) X(cublasSsymm) X(cublasSsymv) X(cublasSsyr) X(cublasSsyr2) \
    X(cublasSsyr2k) X(cublasSsyrk) X(cublasSsyrkx) X(cublasStbmv) X(cublasStbsv) X(cublasStpmv) \
    X(cublasStpsv) X(cublasStpttr) X(cublasStrmm) X(cublasStrmv) X(cublasStrsm) \
    X(cublasStrsmBatched) X(cublasStrsv) X(cublasStrttp) X(cublasSwapEx) X(cublasTSSgemvBatched) \
    X(cublasTSSgemvStridedBatched) X(cublasTSTgemvBatched) X(cublasTSTgemvStridedBatched) \
    X(cublasUint8gemmBias) X(cublasZaxpy) X(cublasZcopy) X(cublasZdgmm) X(cublasZdotc) \
    X(cublasZdotu) X(cublasZdrot) X(cublasZdscal) X(cublasZgbmv) X(cublasZgeam) \
    X(cublasZgelsBatched) X(cublasZgemm) X(cublasZgemm3m) X(cublasZgemmBatched) \
    X(cublasZgemmStridedBatched) X(cublasZgemv) X(cublasZgemvBatched) X(cublasZgemvStridedBatched) \
    X(cublasZgeqrfBatched) X(cublasZgerc) X(cublasZgeru) X(cublasZgetrfBatched) \
    X(cublasZgetriBatched) X(cublasZgetrsBatched) X(cublasZhbmv) X(cublasZhemm) X(cublasZhemv) \
    X(cublasZher) X(cublasZher2) X(cublasZher2k) X(cublasZherk) X(cublasZherkx) X(cublasZhpmv) \
    X(cublasZhpr) X(cublasZhpr2) X(cublasZmatinvBatched) X(cublasZrot) X(cublasZrotg) \
    X(cublasZscal) X(cublasZswap) X(cublasZsymm) X(cublasZsymv) X(cublasZsyr) X(cublasZsyr2) \
    X(cublasZsyr2k) X(cublasZsyrk) X(cublasZsyrkx) X(cublasZtbmv) X(cublasZtbsv) X(cublasZtpmv) \
    X(cublasZtpsv) X(cublasZtpttr) X(cublasZtrmm) X(cublasZtrmv) X(cublasZtrsm) \
    X(cublasZtrsmBatched) X(cublasZtrsv) X(cublasZtrttp)
#define EMU_LACKED(name) EMU_LACKS(cublasStatus_t, name) EMU_LACKS(cublasStatus_t, name##_v2) \
    EMU_LACKS(cublasStatus_t, name##_64) EMU_LACKS(cublasStatus_t, name##_v2_64)
EMU_CUBLAS_LACKS(EMU_LACKED)
#undef EMU_LACKED
EMU_LACKS(size_t, cublasGetCudartVersion)
EMU_LACKS(void, cublasXerbla)
// clang-format on

#endif
