#include <torch/csrc/utils/pybind.h>
#include <torch/types.h>

torch::Tensor square(torch::Tensor in, int overshoot, int threads);
torch::Tensor sum(torch::Tensor in, bool races);
torch::Tensor first_column(torch::Tensor in, bool waits);

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
    module.def("square", square);
    module.def("sum", sum);
    module.def("first_column", first_column);
    module.def("checked_sum", [](const torch::Tensor &in) {
        TORCH_CHECK(in.is_cuda(), "in must be a CUDA tensor");
        return sum(in, false);
    });
}
