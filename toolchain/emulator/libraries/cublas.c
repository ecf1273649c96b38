// Checks a cuBLAS call's arguments, and queues it.
#include <cublas_v2.h>
#include <stdlib.h>
#include <string.h>

#include "cblas.h"
#include "mixed_matmul.h"
#include "runtime/call.h"
#include "support/hardware.h"
#include "work.h"

_Static_assert(sizeof(BlasCall) <= sizeof((LibraryWork *)0)->arguments, "a call must fit");

struct cublasContext {
    cudaStream_t stream;
    bool scalars_on_device, allows_tf32;
};

cublasStatus_t cublasCreate(cublasHandle_t *handle) {
    if (!cblas_load())
        give_up("cuBLAS on the emulator needs a CBLAS library. Install libopenblas-dev on Debian "
                "or Ubuntu, openblas-devel on Fedora, or openblas on Arch.");
    *handle = zeroed(1, sizeof **handle);
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t status_for(cublasHandle_t handle) {
    return handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    const cublasStatus_t status = status_for(handle);
    free(handle);
    return status;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    if (handle) handle->stream = stream;
    return status_for(handle);
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream) {
    if (handle) *stream = handle->stream;
    return status_for(handle);
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    if (handle) handle->scalars_on_device = mode == CUBLAS_POINTER_MODE_DEVICE;
    return status_for(handle);
}

static bool has_tf32(void) {
    return emulated_device.capability >= 80;
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    if (handle)
        handle->allows_tf32 = (mode & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION) ==
                                  CUBLAS_TF32_TENSOR_OP_MATH &&
                              has_tf32();
    return status_for(handle);
}

const char *cublasGetStatusName(cublasStatus_t status) {
#define NAME_IF_SO(name, number)                                                                   \
    if (status == (number)) return "CUBLAS_STATUS_" #name;
    EMU_CUBLAS_STATUSES(NAME_IF_SO)
    return "<unknown>";
}

static cublasStatus_t copy(size_t rows, size_t columns, size_t bytes, const void *from,
                           size_t from_stride, void *to, size_t to_stride, enum cudaMemcpyKind kind,
                           const cudaStream_t *stream) {
    if ((int)from_stride <= 0 || (int)to_stride <= 0) {
        library_refuse("An increment or a leading dimension must be 1 or more.");
        return CUBLAS_STATUS_INVALID_VALUE;
    }
    const cudaError_t error =
        stream ? cudaMemcpy2DAsync(to, to_stride * bytes, from, from_stride * bytes, rows * bytes,
                                   columns, kind, *stream)
               : cudaMemcpy2D(to, to_stride * bytes, from, from_stride * bytes, rows * bytes,
                              columns, kind);
    return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

// The rest of the arguments are a comma and one more parameter, or nothing.
#define COPIES(verb, kind, ending, queue, ...)                                                     \
    cublasStatus_t cublas##verb##Vector##ending(int n, int bytes, const void *from, int from_step, \
                                                void *to, int to_step __VA_ARGS__) {               \
        API_CALL();                                                                                \
        return copy(1, n, bytes, from, from_step, to, to_step, kind, queue);                       \
    }                                                                                              \
    cublasStatus_t cublas##verb##Matrix##ending(int rows, int columns, int bytes,                  \
                                                const void *from, int from_stride, void *to,       \
                                                int to_stride __VA_ARGS__) {                       \
        API_CALL();                                                                                \
        return copy(rows, columns, bytes, from, from_stride, to, to_stride, kind, queue);          \
    }
COPIES(Set, cudaMemcpyHostToDevice, , NULL, )
COPIES(Get, cudaMemcpyDeviceToHost, , NULL, )
COPIES(Set, cudaMemcpyHostToDevice, Async, &stream, , cudaStream_t stream)
COPIES(Get, cudaMemcpyDeviceToHost, Async, &stream, , cudaStream_t stream)

typedef struct Plan {
    const BlasCall *call;
    LibraryWork work;
    size_t count;
    bool is_valid;
} Plan;

static void add_vector(Plan *plan, const char *name, Use use, Strided vector, int n) {
    plan->work.operands[plan->count++] =
        operand(name, use, vector.start, plan->call->element_bytes, 1, n, abs(vector.stride));
}

// The sizes are those after any transposing.
static void add_matrix(Plan *plan, const char *name, Use use, Strided matrix, int rows,
                       int columns) {
    const int stored_rows = matrix.is_transposed ? columns : rows;
    if (matrix.stride < GREATER(stored_rows, 1) && plan->is_valid) {
        library_refuse("The leading dimension of %s is %d, and it has %d rows. cuBLAS keeps a "
                       "matrix by columns.",
                       name, matrix.stride, stored_rows);
        plan->is_valid = false;
    }
    plan->work.operands[plan->count++] =
        operand(name, use, matrix.start, plan->call->element_bytes, stored_rows,
                matrix.is_transposed ? rows : columns, matrix.stride);
}

static void add_operands(Plan *plan) {
    const BlasCall *call = plan->call;
    const int m = call->m, n = call->n, inputs = call->a.is_transposed ? m : n;
    const Use output = call->beta_value == 0 ? USE_WRITE : USE_UPDATE;
    if (call->routine == GEMM) {
        add_matrix(plan, "A", USE_READ, call->a, m, call->k);
        add_matrix(plan, "B", USE_READ, call->b, call->k, n);
        add_matrix(plan, "C", output, call->c, m, n);
    } else if (call->routine == GEAM) {
        add_matrix(plan, "A", USE_READ, call->a, m, n);
        plan->count -= call->alpha_value == 0; // then its shape must be right, but it is not read
        add_matrix(plan, "B", USE_READ, call->b, m, n);
        plan->count -= call->beta_value == 0;
        add_matrix(plan, "C", USE_WRITE, call->c, m, n);
    } else if (call->routine == GEMV) {
        add_matrix(plan, "A", USE_READ, call->a, m + n - inputs, inputs);
        add_vector(plan, "x", USE_READ, call->b, inputs);
        add_vector(plan, "y", output, call->c, m + n - inputs);
    } else if (call->routine == GER) {
        add_vector(plan, "x", USE_READ, call->a, m);
        add_vector(plan, "y", USE_READ, call->b, n);
        add_matrix(plan, "A", USE_UPDATE, call->c, m, n);
    } else {
        if (call->routine != SCAL) add_vector(plan, "x", USE_READ, call->a, n);
        if (call->routine == DOT) add_vector(plan, "y", USE_READ, call->b, n);
        if (!call->result)
            add_vector(plan, "its output", call->routine == COPY ? USE_WRITE : USE_UPDATE, call->c,
                       n);
    }
}

static void add_scalar(Plan *plan, const char *name, Use use, const void *pointer, size_t bytes) {
    if (pointer) plan->work.operands[plan->count++] = operand(name, use, pointer, bytes, 1, 1, 1);
}

static bool is_overwritten(Strided input, Strided output) {
    return input.start == output.start && (input.is_transposed || input.stride != output.stride);
}

// Why cuBLAS would refuse the call, whatever its leading dimensions are. Null if it would not.
static const char *fault_in(const BlasCall *call) {
    const Routine routine = call->routine;
    if (routine < GEMV) return NULL;
    if ((call->m | call->n | call->k) < 0) return "A size is negative.";
    if (GREATER(call->a.is_transposed, call->b.is_transposed) > CUBLAS_OP_C)
        return "An operation is none of CUBLAS_OP_N, _T and _C.";
    if (!call->alpha || (!call->beta && routine != GER))
        return "alpha and beta are passed by pointer, and one is null.";
    if (routine <= GER && (!call->b.stride || !(routine == GER ? call->a : call->c).stride))
        return "An increment is 0. For elements that lie side by side, it is 1.";
    if (routine == GEAM && (is_overwritten(call->a, call->c) || is_overwritten(call->b, call->c)))
        return "C may be A or B only if that one is not transposed, and has C's leading dimension. "
               "To transpose, write to another array.";
    return NULL;
}

static cublasStatus_t submit(cublasHandle_t handle, BlasCall call) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    const char *fault = fault_in(&call);
    if (fault) library_refuse("%s", fault);
    // NVIDIA documents an error for gemv too, but its library returns success.
    if (fault) return call.routine == GEMV ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
    if (call.routine == GEMM && call.element_bytes == sizeof(float) && handle->allows_tf32)
        return cublasGemmEx(handle, call.a.is_transposed, call.b.is_transposed, call.m, call.n,
                            call.k, call.alpha, call.a.start, CUDA_R_32F, call.a.stride,
                            call.b.start, CUDA_R_32F, call.b.stride, call.beta,
                            (void *)call.c.start, CUDA_R_32F, call.c.stride, CUBLAS_COMPUTE_32F,
                            CUBLAS_GEMM_DEFAULT);
    // These take a vector with an increment below 1 to be empty.
    if (call.routine == SCAL ? call.c.stride < 1
                             : call.routine >= NRM2 && call.routine <= AMAX && call.a.stride < 1)
        call.n = 0;
    Plan plan = {&call, {.compute = cblas_compute}, 0, true};
    if (handle->scalars_on_device) {
        add_scalar(&plan, "alpha", USE_READ, call.alpha, call.element_bytes);
        add_scalar(&plan, "beta", USE_READ, call.beta, call.element_bytes);
        add_scalar(&plan, "its result", USE_WRITE, call.result,
                   call.routine == AMAX ? sizeof(int) : call.element_bytes);
    } else {
        if (call.alpha) call.alpha_value = cblas_scalar(&call, call.alpha);
        if (call.beta) call.beta_value = cblas_scalar(&call, call.beta);
        call.alpha = call.beta = NULL;
    }
    add_operands(&plan);
    if (!plan.is_valid) return CUBLAS_STATUS_INVALID_VALUE;
    memcpy(plan.work.arguments, &call, sizeof call);
    return library_submit(plan.work, handle->stream,
                          call.result && !handle->scalars_on_device ? HOST_WAITS : HOST_GOES_ON)
               ? CUBLAS_STATUS_SUCCESS
               : CUBLAS_STATUS_EXECUTION_FAILED;
}

#pragma GCC diagnostic ignored "-Wmissing-field-initializers" // a vector is never transposed
#define DEFINE(T, name, parameters, routine, ...)                                                  \
    cublasStatus_t name(cublasHandle_t handle, EMU_UNWRAP parameters) {                            \
        API_CALL();                                                                                \
        return submit(handle, (BlasCall){routine, sizeof(T), __VA_ARGS__});                        \
    }
EMU_CUBLAS_CALLS(DEFINE, S, s, float)
EMU_CUBLAS_CALLS(DEFINE, D, d, double)

// ---- Products of mixed types

cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t opa, cublasOperation_t opb, int m, int n, int k,
    const void *alpha, const void *a, cudaDataType a_type, int lda, long long a_step, const void *b,
    cudaDataType b_type, int ldb, long long b_step, const void *beta, void *c, cudaDataType c_type,
    int ldc, long long c_step, int count, int computed_in, cublasGemmAlgo_t algorithm) {
    API_CALL();
    (void)algorithm;
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (a_type == CUDA_C_32F || a_type == CUDA_C_64F || a_type == CUDA_C_8I)
        call_lacks("complex numbers");
    if (!mixed_matmul_takes(a_type, b_type, c_type, computed_in)) {
        call_decline(
            "cuBLAS has no kernel for this mix of types. A and B must have one type. C has "
            "that type too, or is of floats, and is computed in its own type or in floats.");
        return CUBLAS_STATUS_NOT_SUPPORTED;
    }
    const Matrix result = {c, c_type, false, ldc, c_step};
    const MixedMatmul matmul = {m,
                                n,
                                k,
                                count,
                                {a, a_type, opa, lda, a_step},
                                {b, b_type, opb, ldb, b_step},
                                result,
                                result,
                                .scale_type = mixed_matmul_scale_type(computed_in),
                                .alpha = alpha,
                                .beta = beta,
                                .rounds_to_tf32 =
                                    (computed_in == CUBLAS_COMPUTE_32F_FAST_TF32 && has_tf32()) ||
                                    (computed_in == CUBLAS_COMPUTE_32F && handle->allows_tf32)};
    return mixed_matmul_submit(matmul, handle->scalars_on_device, handle->stream);
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t opa, cublasOperation_t opb,
                            int m, int n, int k, const void *alpha, const void *a,
                            cudaDataType a_type, int lda, const void *b, cudaDataType b_type,
                            int ldb, const void *beta, void *c, cudaDataType c_type, int ldc,
                            int computed_in, cublasGemmAlgo_t algorithm) {
    API_CALL();
    return cublasGemmStridedBatchedEx(handle, opa, opb, m, n, k, alpha, a, a_type, lda, 0, b,
                                      b_type, ldb, 0, beta, c, c_type, ldc, 0, 1, computed_in,
                                      algorithm);
}

cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t opa, cublasOperation_t opb,
                           int m, int n, int k, const void *alpha, const void *a, int lda,
                           const void *b, int ldb, const void *beta, void *c, int ldc) {
    API_CALL();
    return cublasGemmEx(handle, opa, opb, m, n, k, alpha, a, CUDA_R_16F, lda, b, CUDA_R_16F, ldb,
                        beta, c, CUDA_R_16F, ldc, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
}
