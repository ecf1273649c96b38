// The steps of the distance from each of n points to one more, by where the data lies.
//
//   computed  the kernel works out its own point, so nothing is copied in
//   copied    the GPU hidden behind a plain C function
//   resident  data that stays on the device
//   tuned     and is read 16 bytes at a time
//
//   ladder dist_array --print
//   ladder dist_array --kernel host-pointer --sanitize
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem
// out[i] = |x[i] - ref|, for points x spaced evenly from 0 to 1.

struct Job {
    const float *x; // on the device, as is out
    float *out;
    size_t n;
    float ref;
    const float *host_x; // for the kernels that do their own copying
    float *host_out;
};

// ---- computed
// The loop is gone: its index has become the thread's, and its body the kernel.

static __global__ void distance_computed(float *out, size_t n, float ref) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const float x = n == 1 ? 0 : (float)i / (float)(n - 1);
    out[i] = fabsf(x - ref);
}

static void launch_computed(Job *job) {
    distance_computed<<<blocks_for(job->n, 32), 32>>>(job->out, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- copied
// Real data cannot be worked out from an index. This function takes host pointers, so its caller
// need know nothing of CUDA. The price is two allocations and two copies on every call.

static __global__ void distance(const float *x, float *out, size_t n, float ref) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = fabsf(x[i] - ref);
}

static void distances_on_gpu(const float *x, float *out, size_t n, float ref) {
    const size_t bytes = n * sizeof(float);
    float *device_x, *device_out;
    HANDLE_ERROR(cudaMalloc(&device_x, bytes));
    HANDLE_ERROR(cudaMalloc(&device_out, bytes));
    HANDLE_ERROR(cudaMemcpy(device_x, x, bytes, cudaMemcpyHostToDevice));
    distance<<<blocks_for(n, 256), 256>>>(device_x, device_out, n, ref);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(out, device_out, bytes, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(device_x));
    HANDLE_ERROR(cudaFree(device_out));
}

static void launch_copied(Job *job) {
    distances_on_gpu(job->host_x, job->host_out, job->n, job->ref);
}

// ---- resident
// Nearly all of `copied` is copying. Here the same kernel works on data that is on the device
// already, as it would be between the steps of a larger program.

static void launch_resident(Job *job) {
    distance<<<blocks_for(job->n, 256), 256>>>(job->x, job->out, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- tuned
// `resident` asks for 4 bytes a thread, too few at once to keep the memory busy. This asks for 16.

enum { TUNED_THREADS = 256 };

static __global__ void distance_tuned(const float *x, float *out, size_t n, float ref) {
    const size_t first = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (first + 4 <= n) {
        const float4 p = *(const float4 *)(x + first);
        *(float4 *)(out + first) =
            make_float4(fabsf(p.x - ref), fabsf(p.y - ref), fabsf(p.z - ref), fabsf(p.w - ref));
    } else {
        for (size_t i = first; i < n; i++) // the last 1 to 3 elements
            out[i] = fabsf(x[i] - ref);
    }
}

static void launch_tuned(Job *job) {
    const unsigned blocks = blocks_for(job->n, 4 * TUNED_THREADS);
    distance_tuned<<<blocks, TUNED_THREADS>>>(job->x, job->out, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- managed
// One pointer serves both sides, and the driver moves the pages. With no cudaMemcpy to wait for
// the kernel, the host must wait before it reads.

enum { MAX_MANAGED_BYTES = 256 << 20 }; // an array's; more can bring a machine to a crawl

static void launch_managed(Job *job) {
    const size_t bytes = job->n * sizeof(float);
    float *x, *out;
    HANDLE_ERROR(cudaMallocManaged(&x, bytes));
    HANDLE_ERROR(cudaMallocManaged(&out, bytes));
    memcpy(x, job->host_x, bytes);
    distance<<<blocks_for(job->n, 256), 256>>>(x, out, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaDeviceSynchronize());
    memcpy(job->host_out, out, bytes);
    HANDLE_ERROR(cudaFree(x));
    HANDLE_ERROR(cudaFree(out));
}

// ---- host-pointer: WRONG ON PURPOSE
// A host pointer and a device pointer have the same type, so this compiles.

static void launch_host_pointer(Job *job) {
    distance<<<blocks_for(job->n, 256), 256>>>(job->host_x, job->out, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
}
