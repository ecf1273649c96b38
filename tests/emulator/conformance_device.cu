// Prints a digest of what each intrinsic returns. conformance_device.txt is a real GPU's output.
#include "common/book.h"

enum { THREADS = 96, BLOCKS = 3, COUNT = THREADS * BLOCKS };
#define ALL 0xFFFFFFFF
typedef unsigned long long Word;

static Word *results;

static void print_digest(const char *name) {
    Word host[COUNT] = {}, digest = 0;
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(host, results, sizeof host, cudaMemcpyDeviceToHost));
    for (Word value : host)
        digest = (digest ^ value) * 0x100000001B3 + 1;
    printf("%016llx %s\n", digest, name);
}

struct Inputs {
    unsigned i, lane, u, v;
    int s;
    float f; // from -8 to 8, in 64ths

    __device__ Inputs() : i(blockIdx.x * THREADS + threadIdx.x), lane(threadIdx.x % 32) {
        u = i * 2654435761u;
        v = (u ^ u >> 13) * 40503u;
        s = (int)(u ^ v);
        f = (float)((int)(v >> 22) - 512) / 64;
    }
};

// Each case is a struct that gives a thread's result from the inputs above.
template <class Case> __global__ void evaluate(Word *out) {
    Case inputs;
    out[inputs.i] = inputs.result();
}

#define CASES(X)                                                                                   \
    X(shuffle, __shfl_sync(ALL, u, (int)(v % 64)))                                                 \
    X(shuffle_in_groups, __shfl_sync(ALL, u, 11, 8))                                               \
    X(shuffle_up, __shfl_up_sync(ALL, u, 3) + __shfl_up_sync(ALL, v, 5, 16))                       \
    X(shuffle_down, __shfl_down_sync(ALL, u, 7) + __shfl_down_sync(ALL, v, 2, 4))                  \
    X(shuffle_xor, __shfl_xor_sync(ALL, u, 21) + __shfl_xor_sync(ALL, v, 9, 8))                    \
    X(shuffle_double, __double_as_longlong(__shfl_xor_sync(ALL, f / 3.0, 1)))                      \
    X(shuffle_half_warp, lane < 16 ? __shfl_sync(0xFFFF, u, 3) : __shfl_sync(0xFFFF0000, v, 20))   \
    X(ballot, __ballot_sync(ALL, s < 0))                                                           \
    X(any_all, 2 * __any_sync(ALL, i % 70 == 0) + __all_sync(ALL, i % 50 != 0))                    \
    X(match_any, __match_any_sync(ALL, v % 5))                                                     \
    X(barrier_count, __syncthreads_count(s < 0))                                                   \
    X(barrier_and_or, 2 * __syncthreads_and(i != 100) + __syncthreads_or(i == 200))                \
    X(popc, __popc(u) + 64 * __popcll((Word)u * v))                                                \
    X(clz, __clz((int)(u >> lane)) + 64 * __clzll((long long)u << lane))                           \
    X(ffs, __ffs((int)(u << lane)) + 64 * __ffsll((long long)((Word)u << 2 * lane)))               \
    X(brev, __brev(u) + __brevll((Word)u * v))                                                     \
    X(byte_perm, __byte_perm(u, v, s & 0x7777))                                                    \
    X(funnelshift, __funnelshift_l(u, v, i) + __funnelshift_r(u, v, i))                            \
    X(mulhi, (Word)__mulhi(s, (int)v) + __umulhi(u, v) + __umul64hi((Word)u * v, ~(Word)v))        \
    X(mul24, (Word)__mul24(s, (int)v) + __umul24(u, v))                                            \
    X(sad, __sad(s, (int)v, 3) + __usad(u, v, 5))                                                  \
    X(min_max, (Word)min(s, 7) + max(u, v) + min(s, u) + __float_as_uint(max(f, 0.5f)))            \
    X(to_int, __float2int_rn(f) + 32 * __float2int_rz(f) + 1024 * __float2int_rd(f) +              \
                  32768 * __float2int_ru(f))                                                       \
    X(to_int_saturates, (Word)__float2int_rn(f * 1e9f) + __float2uint_rz(f * 1e9f))                \
    X(fma, __float_as_uint(fmaf(f, 1.1f, __int2float_rn(s))))                                      \
    X(rounded_operations, __float_as_uint(__fadd_rn(__fmul_rn(f, 0.3f), __fdiv_rn(f, 7.0f))))      \
    X(root, __float_as_uint(sqrtf(fabsf(f))) + __float_as_uint(__frcp_rn(f)))                      \
    X(saturate, __float_as_uint(__saturatef(f)))                                                   \
    X(rounding, (int)(floorf(f) + 20 * ceilf(f) + 400 * rintf(f) + 8000 * roundf(f)))              \
    X(sines_to_two_places, __float2int_rn(97 * (__sinf(f) + cosf(f) + sinpif(f))))                 \
    X(powers_to_two_places, __float2int_rn(97 * (__expf(f / 8) + __logf(f + 9) + rsqrtf(f + 9))))  \
    X(vector_layout, sizeof(float3) + 16 * alignof(float4) + 512 * alignof(uchar4) +               \
                         4096 * alignof(int2) + warpSize)

// These came with sm_80, so a test for any GPU works them out by hand where they are missing.
#if __CUDA_ARCH__ >= 800
#define WARP_SUM(value) __reduce_add_sync(ALL, value)
#define WARP_MIN(value) __reduce_min_sync(ALL, value)
#else
#define WARP_SUM(value) by_shuffles(value, false)
#define WARP_MIN(value) by_shuffles(value, true)
template <class T> __device__ T by_shuffles(T value, bool least) {
    for (int distance = 1; distance < 32; distance *= 2) {
        const T other = __shfl_xor_sync(ALL, value, distance);
        value = least ? min(value, other) : value + other;
    }
    return value;
}
#endif
#define ALL_CASES(X) CASES(X) X(reduce_add, WARP_SUM(u)) X(reduce_min, WARP_MIN(s))

#define DEFINE_CASE(name, expression)                                                              \
    struct Case_##name : Inputs {                                                                  \
        __device__ Word result() const {                                                           \
            return (expression);                                                                   \
        }                                                                                          \
    };
ALL_CASES(DEFINE_CASE)

// Whatever the order of the threads, these end the same.
__global__ void atomics(Word *out) {
    const Inputs in;
    __shared__ int in_block;
    if (threadIdx.x == 0) in_block = 0;
    __syncthreads();
    atomicAdd(&in_block, (int)in.lane);
    atomicAdd(&out[0], (Word)in.u << 8);
    atomicSub((int *)&out[1], (int)in.lane);
    atomicMin((int *)&out[2], in.s);
    atomicMax((unsigned *)&out[3], in.u);
    atomicOr((unsigned *)&out[4], in.u & in.v & 0x0F0F00F0);
    atomicXor((unsigned *)&out[5], in.v);
    atomicInc((unsigned *)&out[6], 100);
    atomicDec((unsigned *)&out[7], 50);
    atomicAdd((float *)&out[8], in.f);
    atomicAdd((double *)&out[9], (double)in.f);
    for (unsigned seen = 0, guess = 1; seen != guess;) {
        guess = seen;
        seen = atomicCAS((unsigned *)&out[10], guess, guess + in.i);
    }
    __syncthreads();
    if (threadIdx.x == 0) atomicExch(&out[11 + blockIdx.x], (Word)in_block);
}

__constant__ int primes[4] = {2, 3, 5, 7};
__device__ unsigned salt = 17;

__global__ void three_dimensions(Word *out) {
    extern __shared__ unsigned cells[];
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    cells[thread] =
        threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z + 1000 * blockIdx.y + salt * blockIdx.z;
    __syncthreads();
    out[block * 24 + thread] = cells[23 - thread] * primes[thread % 4];
    if (block == 7 && thread == 5)
        printf("printf: %d %5.2f %s %llx\n", -3, 2.5f, "text", 1ULL << 40);
}

int main() {
    HANDLE_ERROR(cudaMalloc(&results, COUNT * sizeof(Word)));
#define RUN_CASE(name, expression)                                                                 \
    evaluate<Case_##name><<<BLOCKS, THREADS>>>(results);                                           \
    print_digest(#name);
    ALL_CASES(RUN_CASE)

    HANDLE_ERROR(cudaMemset(results, 0, COUNT * sizeof(Word)));
    atomics<<<BLOCKS, THREADS>>>(results);
    print_digest("atomics");
    three_dimensions<<<dim3(2, 3, 2), dim3(4, 3, 2), 24 * sizeof(unsigned)>>>(results);
    HANDLE_ERROR(cudaDeviceSynchronize());
    print_digest("three_dimensions");
    HANDLE_ERROR(cudaFree(results));
}
