"""Prints PyTorch's median times, in microseconds, for the lessons that the arguments name.

Shapes may follow, such as 32x128, in place of the usual ones. Each line is a key and a time.
attention and gpt2 get the values that their ladders make.
"""

import math
import statistics
import sys

import torch
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel


def microseconds(work, *arguments, samples=12, **options):
    times = []
    for _ in range(samples):
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        work(*arguments, **options)
        torch.cuda._sleep(200_000)  # as in the ladders, so that the launch is not timed
        start.record()
        work(*arguments, **options)
        stop.record()
        stop.synchronize()
        times.append(1000 * start.elapsed_time(stop))
    return statistics.median(times[1:])


def mix(bits):
    def shifted(value, by):
        return value >> by & (1 << 64 - by) - 1

    bits = (bits ^ shifted(bits, 30)) * (0xBF58476D1CE4E5B9 - 2**64)
    bits = (bits ^ shifted(bits, 27)) * (0x94D049BB133111EB - 2**64)
    return bits ^ shifted(bits, 31)


class Seeded:
    """demo_random_float's sequence, from -1 to 1."""

    def __init__(self):
        self.used = 0

    def take(self, *shape):
        index = self.used + torch.arange(math.prod(shape), device="cuda")
        self.used += len(index)
        seed = mix(torch.ones_like(index[:1]))
        bits = mix(seed + (index + 1) * (0x9E3779B97F4A7C15 - 2**64))
        return ((bits >> 40 & 2**24 - 1) / 2**23 - 1).view(shape)


def shapes_or(*usual):
    given = [tuple(map(int, word.split("x"))) for word in sys.argv[1:] if word[0].isdigit()]
    return given or usual


def convolution():
    torch.backends.cudnn.benchmark = True
    picture = torch.rand(1, 1, 16384, 16384, device="cuda")
    for side in (3, 7, 15):
        weights = torch.rand(1, 1, side, side, device="cuda")
        yield side, microseconds(torch.conv2d, picture, weights, padding=side // 2)


def softmax():
    for rows, columns in shapes_or((262144, 1024), (65536, 4096), (4096, 50257)):
        scores = 16 * torch.rand(rows, columns, device="cuda") - 8
        yield f"{rows}x{columns}", microseconds(torch.softmax, scores, 1)


def attention():
    backends = {"flash": SDPBackend.FLASH_ATTENTION, "cudnn": SDPBackend.CUDNN_ATTENTION}
    attend = functional.scaled_dot_product_attention
    for shape in shapes_or((4, 16, 4096, 128), (3, 11, 3001, 64)):
        seeded = Seeded()
        inputs = [(largest * seeded.take(*shape)).bfloat16() for largest in (2.5, 2.5, 1)]
        for mask in ("full", "causal"):
            for name, backend in backends.items():
                with sdpa_kernel(backend):
                    time = microseconds(attend, *inputs, is_causal=mask == "causal", samples=100)
                yield f"{'x'.join(map(str, shape))} {mask} {name}", time


def gpt2_token(length=256, width=768, heads=12):
    """A function that runs the last token of a text, with a cache of the earlier ones."""
    seeded = Seeded()

    def vector(count, middle=0):
        return (middle + 0.25 * seeded.take(count)).bfloat16()

    def matrix(rows, columns):
        return (math.sqrt(3 / columns) * seeded.take(rows, columns)).bfloat16()

    def norm():
        gain, bias = vector(width, 1), vector(width)
        return lambda x: functional.layer_norm(x, (width,), gain, bias)

    def linear(rows, columns):
        weights, bias = matrix(rows * width, columns * width), vector(rows * width)
        return lambda x: functional.linear(x, weights, bias)

    tokens, positions, last_norm = matrix(50257, width), matrix(1024, width), norm()
    layers = [
        (norm(), linear(3, 1), linear(1, 1), norm(), linear(4, 1), linear(1, 4)) for _ in range(12)
    ]
    caches = [
        [seeded.take(1, heads, length, width // heads).bfloat16() for _ in "kv"] for _ in layers
    ]
    token = torch.tensor([7], device="cuda")

    def run():
        x = tokens[token] + positions[length - 1]
        for (norm1, qkv, project, norm2, expand, contract), (keys, values) in zip(layers, caches):
            q, k, v = qkv(norm1(x)).view(3, 1, heads, 1, -1)
            keys[:, :, -1:], values[:, :, -1:] = k, v
            x = x + project(functional.scaled_dot_product_attention(q, keys, values).view(1, -1))
            x = x + contract(functional.gelu(expand(norm2(x)), approximate="tanh"))
        return functional.linear(last_norm(x), tokens)

    return run


def as_graph(work):
    for _ in range(3):
        work()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    return graph.replay


def gpt2():
    run = gpt2_token()
    yield "eager", microseconds(run)
    yield "graph", microseconds(as_graph(run), samples=100)
    yield "compiled", microseconds(as_graph(torch.compile(run, fullgraph=True)), samples=100)


with torch.no_grad():
    for lesson in (convolution, softmax, attention, gpt2):
        if lesson.__name__ in sys.argv[1:]:
            for key, time in lesson():
                print(lesson.__name__, key, time, flush=True)
