#include "cases.h"

__global__ void count(int *bins) {
    // bins_not_zeroed: warning: read of unwritten device memory | cudaMemset
    atomicAdd(&bins[threadIdx.x % 4], 1);
}

CASE(bins_not_zeroed) {
    count<<<1, N>>>(wrong ? unwritten(4) : zeros(4));
}

CASE(grid_rounded_down) {
    int *data = unwritten(), back[N];
    fill<<<wrong ? 3 : 4, N / 4>>>(data, 1);
    // grid_rounded_down: warning: copy of unwritten device memory | 64 of these 256 bytes
    HANDLE_ERROR(cudaMemcpy(back, data, BYTES, cudaMemcpyDeviceToHost));
}

__global__ void twice(int *data) {
    // sized_in_elements: warning: read of unwritten device memory | allocated at
    data[threadIdx.x] *= 2;
}

CASE(sized_in_elements) {
    int *data = unwritten(), values[N] = {};
    HANDLE_ERROR(cudaMemcpy(data, values, wrong ? N : BYTES, cudaMemcpyHostToDevice));
    twice<<<1, N>>>(data);
}

__global__ void twice_by_rows(int *data, size_t row_length) {
    // pitch_ignored: warning: read of unwritten device memory | allocated at
    data[blockIdx.x * row_length + threadIdx.x] *= 2;
}

CASE(pitch_ignored) {
    int *data, values[4][10] = {};
    size_t pitch;
    const size_t row = sizeof values[0];
    HANDLE_ERROR(cudaMallocPitch(&data, &pitch, row, 4));
    HANDLE_ERROR(cudaMemcpy2D(data, pitch, values, row, row, 4, cudaMemcpyHostToDevice));
    twice_by_rows<<<4, 10>>>(data, wrong ? 10 : pitch / sizeof(int));
    HANDLE_ERROR(cudaMemcpy2D(values, row, data, pitch, row, 4, cudaMemcpyDeviceToHost));
}

struct Padded {
    char tag;
    double value;
};

__global__ void set_fields(Padded *items, bool wrong) {
    items[threadIdx.x].tag = 'a';
    if (!wrong) items[threadIdx.x].value = 1;
}

__global__ void add_values(const Padded *items, double *out) {
    const Padded whole = items[threadIdx.x];
    // field_left_out: warning: read of unwritten device memory | allocated at
    out[threadIdx.x] = items[threadIdx.x].value + whole.tag;
}

CASE(field_left_out) {
    Padded *items = unwritten<Padded>(), back[N];
    set_fields<<<1, N>>>(items, wrong);
    add_values<<<1, N>>>(items, unwritten<double>());
    HANDLE_ERROR(cudaMemcpy(back, items, sizeof back, cudaMemcpyDeviceToHost));
}
