// verdicts NAME: runs one kernel whose verdict, or one timer whose estimate, a test knows.
#include <string.h>

#include <initializer_list>

#include "common/book.h"

const int ITEMS = 4, kItems = 4;

__global__ void capitals(const float *in, float *out) {
    for (int i = 0; i < ITEMS; i++)
        out[i * 32 + threadIdx.x] = in[threadIdx.x];
}
__global__ void mixed_case(const float *in, float *out) {
    for (int i = 0; i < kItems; i++)
        out[i * 32 + threadIdx.x] = in[threadIdx.x];
}

__global__ void multiply(const float *left, const float *right, float *product, int n) {
    const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += left[y * n + k] * right[k * n + x]; // reuse
    product[y * n + x] = sum;
}

__global__ void accumulate(const float *table, float *totals, int rows) {
    const int x = blockIdx.x * 256 + threadIdx.x;
    for (int row = 0; row < rows; row++)
        totals[x] += table[row * 512 + x]; // accumulate
}

__global__ void hoard(float *out) {
    __shared__ float stage[12000];
    stage[threadIdx.x] = 1;
    __syncthreads();
    out[blockIdx.x * 32 + threadIdx.x] = stage[31 - threadIdx.x];
}

template <int COLUMNS, int STEP> __global__ void by_columns(float *out) {
    __shared__ float tile[32 * STEP][COLUMNS];
    float sum = 0;
    for (int column = 0; column < COLUMNS; column += 3)
        tile[STEP * threadIdx.x][column] = 1;
    __syncthreads();
    for (int column = 0; column < COLUMNS; column += 3)
        sum += tile[STEP * threadIdx.x][column];
    out[threadIdx.x] = sum;
}

// Its two-way bank conflict hides behind the time of memory.
__global__ void copy_through_shared(const float *in, float *out) {
    __shared__ float stage[1024];
    const size_t i = (size_t)blockIdx.x * 512 + threadIdx.x;
    const unsigned place = 2 * threadIdx.x;
    stage[place] = in[i];
    out[i] = stage[place];
}

__global__ void increment(float *values, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        values[i] += 1;
}

template <class Work> static void print_time(const char *name, Work work) {
    cudaEvent_t start, stop;
    float milliseconds;
    HANDLE_ERROR(cudaEventCreate(&start));
    HANDLE_ERROR(cudaEventCreate(&stop));
    HANDLE_ERROR(cudaEventRecord(start));
    work();
    HANDLE_ERROR(cudaEventRecord(stop));
    HANDLE_ERROR(cudaEventSynchronize(stop));
    HANDLE_ERROR(cudaEventElapsedTime(&milliseconds, start, stop));
    printf("%s %.0f\n", name, 1000 * milliseconds);
}

static void time_copies(float *a, float *b) {
    const size_t BYTES = 1 << 22;
    char *pinned;
    cudaStream_t up, down;
    HANDLE_ERROR(cudaMallocHost(&pinned, 2 * BYTES));
    HANDLE_ERROR(cudaStreamCreate(&up));
    HANDLE_ERROR(cudaStreamCreate(&down));
    memset(pinned, 0, 2 * BYTES);
    for (cudaStream_t second : {up, down})
        print_time(second == up ? "in_turn" : "at_once", [=] {
            HANDLE_ERROR(cudaMemcpyAsync(a, pinned, BYTES, cudaMemcpyHostToDevice, up));
            HANDLE_ERROR(cudaMemcpyAsync(pinned + BYTES, b, BYTES, cudaMemcpyDeviceToHost, second));
        });
    print_time("kernel", [=] { copy_through_shared<<<2048, 512>>>(a, b); });
}

int main(int argc, char **argv) {
    const int N = 1 << 22;
    float *a, *b;
    HANDLE_ERROR(cudaMalloc(&a, N * sizeof(float)));
    HANDLE_ERROR(cudaMalloc(&b, N * sizeof(float)));
    HANDLE_ERROR(cudaMemset(a, 0, N * sizeof(float)));
    HANDLE_ERROR(cudaMemset(b, 0, N * sizeof(float)));
    const auto is = [=](const char *name) { return argc > 1 && strcmp(argv[1], name) == 0; };
    if (is("spelling")) capitals<<<1, 32>>>(a, b), mixed_case<<<1, 32>>>(a, b);
    if (is("reuse")) multiply<<<dim3(2, 8), dim3(32, 8)>>>(a, a + 4096, b, 64);
    if (is("accumulate")) accumulate<<<2, 256>>>(a, b, 100);
    if (is("hoard")) hoard<<<2048, 32>>>(b);
    if (is("square")) by_columns<32, 1><<<1, 32>>>(b);
    if (is("even_rows")) by_columns<31, 2><<<1, 32>>>(b);
    if (is("harmless")) copy_through_shared<<<N / 512, 512>>>(a, b);
    if (is("one_block")) increment<<<1, 256>>>(a, N);
    if (is("timers")) time_copies(a, b);
    HANDLE_ERROR(cudaDeviceSynchronize());
}
