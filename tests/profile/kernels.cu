// Launches each kernel once, and prints its name. nsight.txt has what Nsight Compute counted.
#include "common/book.h"
#include "shared_kernels.cuh"

enum { FLOATS = 1 << 17, KEYS = 4096, N = 2027 };

static float *in, *out;
static int *keys;

template <class... Parameters, class... Arguments>
static void launch(const char *name, void (*kernel)(Parameters...), dim3 grid, dim3 block,
                   Arguments... arguments) {
    kernel<<<grid, block, 1024>>>((Parameters)arguments...);
    HANDLE_ERROR(cudaGetLastError());
    printf("%s\n", name);
}

#define SHAPED(grid, block, ...) launch(#__VA_ARGS__, __VA_ARGS__, grid, block, in, out, keys, N)
#define PLAIN(...) SHAPED(8, 256, __VA_ARGS__)
#define SQUARE(side, ...) SHAPED(dim3(SIDE / (side), SIDE / (side)), dim3(side, side), __VA_ARGS__)
#define TYPED(threads, ...) launch(#__VA_ARGS__, __VA_ARGS__, 8, threads, in, out)

static void launch_global_kernels() {
    PLAIN(copy), PLAIN(guarded), PLAIN(offset_by_one), PLAIN(stride_two),
        PLAIN(stride_thirty_three);
    PLAIN(reversed), PLAIN(broadcast), PLAIN(gather), PLAIN(scatter), PLAIN(in_place),
        PLAIN(same_element_twice);
    SHAPED(7, 100, odd_block), SHAPED(64, 1, one_thread_a_block);
    PLAIN(grid_stride), PLAIN(own_chunk), PLAIN(stencil_three), PLAIN(stencil_clamped);
    PLAIN(running_total_in_memory), PLAIN(running_total_restricted), PLAIN(invariant_in_loop),
        PLAIN(reloaded_after_store);
    PLAIN(read_only_cache), PLAIN(row_sums), PLAIN(warp_for_a_row), PLAIN(sparse_rows);
    PLAIN(every_other_lane), PLAIN(by_the_data), PLAIN(both_arms_store),
        PLAIN(both_arms_load_and_store), PLAIN(both_arms_update);
    PLAIN(arms_apart), PLAIN(whole_warps_branch), PLAIN(branch_in_loop), PLAIN(skips_turns),
        PLAIN(binary_search);
    PLAIN(helper_in_both_arms), PLAIN(early_return), PLAIN(cast_to_vector);
    TYPED(256, whole<char>), TYPED(256, whole<short>), TYPED(256, whole<double>),
        TYPED(256, whole<float2>), TYPED(256, whole<float3>);
    TYPED(256, whole<float4>), TYPED(256, whole<Pair>), TYPED(256, whole<Particle>),
        TYPED(256, whole<uchar3>);
    TYPED(256, one_field), TYPED(256, fields_of_a_point), TYPED(256, fields_of_a_vector),
        TYPED(256, three_fields_of_a_vector);
    TYPED(256, stores_fields_of_a_vector), TYPED(256, copies_field_by_field),
        TYPED(256, moves_particles);
    TYPED(256, grey_from_bytes), TYPED(256, pixel_by_bytes), TYPED(256, pixel_by_fields);
    SQUARE(16, matrix_by_rows), SQUARE(16, matrix_by_columns), SQUARE(16, transpose_naive),
        SQUARE(16, ragged_rows);
    SQUARE(16, matmul_naive), SQUARE(16, blur), SQUARE(16, heat);
}

static void launch_shared_kernels() {
    TYPED(64, strided_shared<float, 1>), TYPED(64, strided_shared<float, 2>),
        TYPED(64, strided_shared<float, 32>);
    TYPED(64, strided_shared<float, 33>), TYPED(64, strided_shared<char, 8>),
        TYPED(64, strided_shared<double, 1>);
    TYPED(64, strided_shared<double, 4>), TYPED(64, strided_shared<float4, 1>),
        TYPED(64, strided_shared<float4, 2>);
    PLAIN(shared_broadcast), PLAIN(shared_lookup), PLAIN(shared_pairs), PLAIN(shared_structs),
        PLAIN(shared_halo);
    PLAIN(reduce_by_modulo), PLAIN(reduce_strided), PLAIN(reduce_by_halves),
        PLAIN(scan_by_doubling), PLAIN(bitonic_sort);
    PLAIN(constant_filter), PLAIN(global_histogram);
    SQUARE(32, transpose_tiled<32, 0>), SQUARE(32, transpose_tiled<32, 1>),
        SQUARE(16, transpose_tiled<16, 0>), SQUARE(16, transpose_tiled<16, 1>);
    SQUARE(16, matmul_tiled<16, false>), SQUARE(32, matmul_tiled<32, false>),
        SQUARE(16, matmul_tiled<16, true>), SQUARE(32, matmul_tiled<32, true>);
}

int main() {
    static float values[FLOATS];
    static int shuffled[KEYS];
    for (int i = 0; i < FLOATS; i++)
        values[i] = (float)i;
    for (unsigned i = 0, key = 0; i < KEYS; i++)
        shuffled[i] = key = (key * 1229 + 853) % KEYS; // each key once
    HANDLE_ERROR(cudaMalloc(&in, sizeof values));
    HANDLE_ERROR(cudaMalloc(&out, sizeof values));
    HANDLE_ERROR(cudaMalloc(&keys, sizeof shuffled));
    HANDLE_ERROR(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(out, values, sizeof values, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(keys, shuffled, sizeof shuffled, cudaMemcpyHostToDevice));
    launch_global_kernels();
    launch_shared_kernels();
    HANDLE_ERROR(cudaDeviceSynchronize());
}
