#include <cuda_pipeline.h>
#include <time.h>

#include "cases.h"

static cudaStream_t new_stream() {
    cudaStream_t stream;
    HANDLE_ERROR(cudaStreamCreate(&stream));
    return stream;
}

CASE(reads_pinned_early) {
    int *pinned;
    HANDLE_ERROR(cudaMallocHost(&pinned, BYTES));
    const cudaStream_t stream = new_stream();
    HANDLE_ERROR(cudaMemcpyAsync(pinned, zeros(), BYTES, cudaMemcpyDeviceToHost, stream));
    HANDLE_ERROR(cudaStreamSynchronize(wrong ? new_stream() : stream));
    // reads_pinned_early: warning: the host did not wait | writes at .*waiting.cu:[0-9]+
    printf("%d\n", pinned[5]);
}

CASE(refills_pinned_early) {
    int *pinned;
    HANDLE_ERROR(cudaMallocHost(&pinned, 2 * BYTES));
    memset(pinned, 0, 2 * BYTES);
    HANDLE_ERROR(cudaMemcpyAsync(zeros(), pinned, BYTES, cudaMemcpyHostToDevice, new_stream()));
    // refills_pinned_early: warning: the host did not wait | reads at
    pinned[wrong ? N - 1 : N] = 1;
}

CASE(two_streams) {
    int *data = zeros(2 * N);
    fill<<<1, N, 0, new_stream()>>>(data, 1);
    // two_streams: warning: race between streams | cudaStreamWaitEvent
    fill<<<1, N, 0, new_stream()>>>(data + N - wrong, 2);
    HANDLE_ERROR(cudaDeviceSynchronize());
}

__global__ void greet() {
    printf("hello\n");
}

CASE(lost_printf) {
    // lost_printf: warning: a kernel's printf output is lost | cudaDeviceSynchronize
    greet<<<1, 1>>>();
    if (!wrong) HANDLE_ERROR(cudaDeviceSynchronize());
}

CASE(early_event) {
    cudaEvent_t start, stop;
    HANDLE_ERROR(cudaEventCreate(&start));
    HANDLE_ERROR(cudaEventCreate(&stop));
    HANDLE_ERROR(cudaEventRecord(start));
    fill<<<1, N>>>(zeros(), 1);
    HANDLE_ERROR(cudaEventRecord(stop));
    HANDLE_ERROR(cudaEventSynchronize(wrong ? start : stop));
    float milliseconds;
    // early_event: warning: event read before it is waited for | cudaEventSynchronize
    cudaEventElapsedTime(&milliseconds, start, stop);
}

CASE(early_timer) {
    int *data = zeros();
    const clock_t start = clock();
    fill<<<1, N>>>(data, 1);
    if (!wrong) HANDLE_ERROR(cudaDeviceSynchronize());
    // early_timer: warning: timer stopped before the wait | LADDER_PROFILE=1
    printf("%ld\n", (long)(clock() - start));
}

__global__ void stage(int *data, bool wrong) {
    __shared__ int tile[N];
    __pipeline_memcpy_async(&tile[threadIdx.x], &data[threadIdx.x], sizeof(int));
    __pipeline_commit();
    __pipeline_wait_prior(wrong);
    // copy_in_flight: warning: asynchronous copy not waited for | __pipeline_wait_prior
    data[threadIdx.x] = tile[threadIdx.x] + 1;
}

CASE(copy_in_flight) {
    stage<<<1, N>>>(zeros(), wrong);
}

__global__ void last_block_adds(int *parts, unsigned *finished, bool wrong) {
    parts[blockIdx.x] = 1;
    if (!wrong) __threadfence();
    if (atomicAdd(finished, 1) != gridDim.x - 1) return;
    // no_fence: warning: race in global memory | __threadfence
    parts[N - 1] = parts[0] + parts[1];
}

CASE(no_fence) {
    last_block_adds<<<4, 1>>>(zeros(), zeros<unsigned>(1), wrong);
}

CASE(freed_in_another_stream) {
    cudaStream_t user = new_stream(), other = new_stream();
    int *memory;
    HANDLE_ERROR(cudaMallocAsync(&memory, BYTES, user));
    fill<<<1, N, 0, user>>>(memory, 1);
    // freed_in_another_stream: warning: memory freed while another stream uses it | cudaStreamWaitEvent
    HANDLE_ERROR(cudaFreeAsync(memory, wrong ? other : user));
    HANDLE_ERROR(cudaDeviceSynchronize());
}

CASE(source_is_gone) {
    cudaStream_t stream = new_stream();
    int *source, *target = zeros();
    HANDLE_ERROR(cudaMallocHost(&source, BYTES));
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    HANDLE_ERROR(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    // source_is_gone: warning: captured copy whose host buffer is gone | Keep the buffer
    HANDLE_ERROR(cudaMemcpyAsync(target, source, BYTES, cudaMemcpyHostToDevice, stream));
    HANDLE_ERROR(cudaStreamEndCapture(stream, &graph));
    HANDLE_ERROR(cudaGraphInstantiate(&ready, graph, 0));
    if (wrong) HANDLE_ERROR(cudaFreeHost(source));
    HANDLE_ERROR(cudaGraphLaunch(ready, stream));
    HANDLE_ERROR(cudaStreamSynchronize(stream));
    if (!wrong) HANDLE_ERROR(cudaFreeHost(source));
}

CASE(unjoined_stream) {
    cudaStream_t first = new_stream(), second = new_stream();
    int *out = zeros();
    cudaEvent_t event;
    cudaGraph_t graph;
    HANDLE_ERROR(cudaEventCreate(&event));
    HANDLE_ERROR(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    HANDLE_ERROR(cudaEventRecord(event, first));
    HANDLE_ERROR(cudaStreamWaitEvent(second, event));
    fill<<<1, N, 0, second>>>(out, 1);
    HANDLE_ERROR(cudaEventRecord(event, second));
    if (!wrong) HANDLE_ERROR(cudaStreamWaitEvent(first, event));
    // unjoined_stream: note: a capture ends with a stream unjoined | Record an event
    if (cudaStreamEndCapture(first, &graph) != cudaSuccess) cudaGetLastError();
}
