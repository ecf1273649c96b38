"""edit_loop.py NUMBER: builds and runs an extension whose one kernel adds that number."""

import sys

import torch
from torch.utils.cpp_extension import load_inline

number = int(sys.argv[1])
kernel = f"""
__global__ void add(float *values) {{ values[threadIdx.x] += {number}; }}
void run(torch::Tensor values) {{ add<<<1, 32>>>(values.data_ptr<float>()); }}
"""
module = load_inline("edit_loop", "void run(torch::Tensor values);", kernel, functions=["run"])
values = torch.zeros(32, device="cuda")
module.run(values)
assert values.sum().item() == 32 * number
