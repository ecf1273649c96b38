// An extension as PyTorch's users write one. `overshoot` and `races` plant mistakes.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>

template <class T> __global__ void squares(const T *in, T *out, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = in[i] * in[i]; // the overrun
}

torch::Tensor square(torch::Tensor in, int overshoot, int threads) {
    const c10::cuda::OptionalCUDAGuard guard(in.device());
    auto out = torch::empty_like(in);
    const int count = (int)in.numel() + overshoot;
    AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, in.scalar_type(), "square", [&] {
        squares<<<(count + threads - 1) / threads, threads, 0, at::cuda::getCurrentCUDAStream()>>>(
            in.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), count);
    });
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return out;
}

using Matrix = torch::PackedTensorAccessor32<float, 2, torch::RestrictPtrTraits>;

__global__ void add_up(Matrix in, float *total, bool races) {
    if (races)
        *total += in[blockIdx.x][threadIdx.x]; // the race
    else
        atomicAdd(total, in[blockIdx.x][threadIdx.x]); // the collision
}

torch::Tensor sum(torch::Tensor in, bool races) {
    auto total = torch::zeros({}, in.options());
    add_up<<<in.size(0), in.size(1)>>>(in.packed_accessor32<float, 2, torch::RestrictPtrTraits>(),
                                       total.data_ptr<float>(), races);
    return total;
}

__global__ void pick_column(const float *in, float *out, int columns) {
    out[threadIdx.x] = in[threadIdx.x * columns];
}

torch::Tensor first_column(torch::Tensor in, bool waits) {
    auto out = in.new_empty({in.size(0)});
    const float *from = in.data_ptr<float>();
    if (waits) C10_CUDA_CHECK(cudaDeviceSynchronize());
    pick_column<<<1, in.size(0)>>>(from, out.data_ptr<float>(), (int)in.size(1)); // the launch
    if (waits) C10_CUDA_CHECK(cudaDeviceSynchronize());
    return out;
}
