// A NaN or an infinity that reaches a result.
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include "cases.h"

template <class T> static void copy_back(const T *device) {
    T on_host[N];
    HANDLE_ERROR(cudaMemcpy(on_host, device, sizeof on_host, cudaMemcpyDeviceToHost));
}

__global__ void weigh(float *out, float score, float top) {
    // all_masked: note: a NaN starts here | -inf - -inf gives nan
    out[threadIdx.x] = expf(score - top);
}

CASE(all_masked) {
    float *out = zeros<float>();
    weigh<<<1, N>>>(out, -INFINITY, wrong ? -INFINITY : 1);
    copy_back(out);
}

__global__ void softmax_of_one(float *out, float score, float top) {
    // large_exponent: note: an infinity starts here | expf.100. gives inf
    const float weight = expf(score - top);
    out[threadIdx.x] = weight / weight;
}

CASE(large_exponent) {
    float *out = zeros<float>();
    softmax_of_one<<<1, N>>>(out, 100, wrong ? 0 : 100);
    copy_back(out);
}

__global__ void average(double *means, const double *sums, int count) {
    // through_two_kernels: note: a NaN starts here | 0 / 0 gives nan
    means[threadIdx.x] = sums[threadIdx.x] / count;
}

__global__ void add_up(double *total, const double *means) {
    atomicAdd(total, means[threadIdx.x]);
}

CASE(through_two_kernels) {
    double *means = zeros<double>(), *total = zeros<double>();
    average<<<1, N>>>(means, zeros<double>(), !wrong);
    add_up<<<1, N>>>(total, means);
    copy_back(total);
}

__global__ void square(half *out, float x) {
    // half_overflow: note: an infinity starts here | half.90000. gives inf
    out[threadIdx.x] = half(x) * half(x);
}

CASE(half_overflow) {
    half *out = zeros<half>();
    square<<<1, N>>>(out, wrong ? 300 : 200);
    copy_back(out);
}

// The twin has infinities that are meant, and one that is made and then dropped.
__global__ void mask(float *out, half *halves, float x, float y) {
    out[N + threadIdx.x] = -1.0f / 0.0f;
    halves[threadIdx.x] = -1e9f * x;
    // negative_root: note: a NaN starts here | sqrtf?.-1. gives nan
    out[threadIdx.x] = sqrtf(y) + 1 / (1 + expf(100 * x));
}

CASE(negative_root) {
    float *out = zeros<float>(2 * N);
    half *halves = zeros<half>();
    mask<<<1, N>>>(out, halves, 1, wrong ? -1 : 1);
    copy_back(out), copy_back(out + N), copy_back(halves);
}

__global__ void squeeze(float *out, float value) {
    // beyond_fp8: note: a NaN starts here | 448
    const __nv_fp8_storage_t bits = __nv_cvt_float_to_fp8(value, __NV_NOSAT, __NV_E4M3);
    out[threadIdx.x] = (float)__half(__nv_cvt_fp8_to_halfraw(bits, __NV_E4M3));
}

CASE(beyond_fp8) {
    float *out = zeros<float>();
    squeeze<<<1, N>>>(out, wrong ? 1000 : 400);
    copy_back(out);
}

__global__ void locate(size_t *offsets, unsigned row, unsigned width) {
    const unsigned long long hash = row * 2654435761u;
    // index_wraps: note: an index wraps round before it is widened | size_t
    const size_t offset = row * width;
    offsets[offset] = hash;
}

CASE(index_wraps) {
    locate<<<1, 1>>>(zeros<size_t>(), 65536, wrong ? 65536 : 0);
}

__global__ void scale_and_shift(float *out, float value, float scale) {
    // fused_nan: note: a NaN starts here | gives nan
    out[threadIdx.x] = value * scale + 1;
}

CASE(fused_nan) {
    float *out = zeros<float>();
    scale_and_shift<<<1, N>>>(out, wrong ? INFINITY : 1, 0);
    copy_back(out);
}
