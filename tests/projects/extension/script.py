"""script.py CASE: builds kernels.cu as an extension, and calls it rightly or wrongly."""

import sys
from pathlib import Path

import torch
from torch.utils.cpp_extension import load, load_inline


class Square(torch.autograd.Function):
    @staticmethod
    def forward(context, values):
        context.save_for_backward(values)
        return ours.square(values, 0, 64)

    @staticmethod
    def backward(context, gradient):
        return 2 * context.saved_tensors[0] * gradient


def right():
    for dtype in (torch.float32, torch.float64, torch.float16, torch.bfloat16):
        values = torch.randn(1000).to(dtype)
        result = ours.square(values.cuda(), 0, 128)
        assert result.is_cuda and torch.equal(result.cpu(), values * values)
    assert ours.checked_sum(torch.ones(9, 5, device="cuda").t()).item() == 45
    weights = torch.arange(4.0, device="cuda", requires_grad=True)
    Square.apply(weights).sum().backward()
    assert weights.grad.tolist() == [0, 2, 4, 6]
    view = torch.arange(12.0, device="cuda").reshape(4, 3).t()
    assert torch.equal(ours.square(view, 0, 32), view * view)
    assert ours.first_column(view.contiguous(), False).tolist() == [0, 1, 2]
    assert in_a_stream(lambda values: ours.square(values, 0, 32)) == 4 * 12
    assert in_a_stream(lambda values: ours.first_column(values, True)) == 2 * 4
    print(torch.cuda.get_device_name())


def in_a_stream(function):
    with torch.cuda.stream(torch.cuda.Stream()):
        return function(torch.ones(4, 3, device="cuda") + 1).sum().item()


def inline():
    module = load_inline(
        "inline_fill",
        "void fill(torch::Tensor out);",
        "__global__ void seven(int *out) { out[threadIdx.x] = 7; }\n"
        "void fill(torch::Tensor out) { seven<<<1, out.numel()>>>(out.data_ptr<int>()); }",
        functions=["fill"],
    )
    out = torch.empty(3, dtype=torch.int32, device="cuda")
    module.fill(out)
    print(out)


CASES = {
    "right": right,
    "inline": inline,
    "overrun": lambda: ours.square(torch.ones(100, device="cuda"), 1, 64).cpu(),
    "race": lambda: ours.sum(torch.ones(2, 8, device="cuda"), True).cpu(),
    "bad_launch": lambda: ours.square(torch.ones(8, device="cuda"), 0, 2048),
    "cpu_checked": lambda: ours.checked_sum(torch.ones(2, 2)),
    "cpu_unchecked": lambda: ours.sum(torch.ones(2, 2), False),
    "wrong_stream": lambda: in_a_stream(lambda values: ours.first_column(values, False)),
    "view": lambda: ours.first_column(torch.arange(12.0, device="cuda").reshape(4, 3).t(), False),
    "mixed": lambda: torch.ones(2) + torch.ones(2, device="cuda"),
}

if sys.argv[1] != "inline":
    ours = load("ours", [str(source) for source in sorted(Path(__file__).parent.glob("*.c*"))])
CASES[sys.argv[1]]()
