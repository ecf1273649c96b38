"""Prints PyTorch's median times, in microseconds, for the lessons that the arguments name.

Shapes may follow, such as 32x128, in place of the usual ones. Each line is a key and a time.
attention and gpt2 get the values that their ladders make. train also gives its peak memory.
"""

import math
import statistics
import sys

import torch
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

ATTENTION_BACKENDS = {"flash": SDPBackend.FLASH_ATTENTION, "cudnn": SDPBackend.CUDNN_ATTENTION}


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
    attend = functional.scaled_dot_product_attention
    for shape in shapes_or((4, 16, 4096, 128), (3, 11, 3001, 64)):
        seeded = Seeded()
        inputs = [(largest * seeded.take(*shape)).bfloat16() for largest in (2.5, 2.5, 1)]
        for mask in ("full", "causal"):
            for name, backend in ATTENTION_BACKENDS.items():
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


def time_of_gradients(output, inputs):
    d_output = torch.rand_like(output) - 0.5
    return microseconds(
        torch.autograd.grad, output, inputs, d_output, retain_graph=True, samples=50
    )


@torch.enable_grad()
def backward():
    x, dy = (torch.rand(262144, 768, device="cuda").bfloat16() for _ in range(2))
    yield "addition", microseconds(torch.add, x, dy, out=torch.empty_like(x), samples=50)
    norm = torch.nn.LayerNorm(768).cuda().bfloat16()
    yield "autograd", time_of_gradients(norm(x.requires_grad_()), [x, *norm.parameters()])


@torch.enable_grad()
def attention_backward():
    for shape in shapes_or((16, 12, 1024, 64), (4, 16, 4096, 128)):
        seeded = Seeded()
        inputs = [
            (most * seeded.take(*shape)).bfloat16().requires_grad_() for most in (2.5, 2.5, 1)
        ]
        for name, backend in ATTENTION_BACKENDS.items():
            with sdpa_kernel(backend):
                output = functional.scaled_dot_product_attention(*inputs, is_causal=True)
                yield f"{'x'.join(map(str, shape))} {name}", time_of_gradients(output, inputs)


class Layer(torch.nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        nn, self.heads = torch.nn, heads
        self.qkv = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.project = nn.Linear(width, width)
        expand, contract = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.mlp = nn.Sequential(nn.LayerNorm(width), expand, nn.GELU("tanh"), contract)

    def forward(self, x):
        q, k, v = (
            t.unflatten(2, (self.heads, -1)).transpose(1, 2) for t in self.qkv(x).chunk(3, 2)
        )
        mixed = functional.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + self.project(mixed.transpose(1, 2).flatten(2))
        return x + self.mlp(x)


class Gpt2(torch.nn.Module):
    """Its vocabulary is padded as ours is, which cuBLAS needs to be fast."""

    def __init__(self, width=768):
        super().__init__()
        nn = torch.nn
        self.tokens, self.positions = nn.Embedding(50304, width), nn.Embedding(1024, width)
        self.layers = nn.Sequential(*(Layer(width, 12) for _ in range(12)), nn.LayerNorm(width))
        nn.init.normal_(self.tokens.weight, std=0.02)

    def forward(self, texts):
        with torch.autocast("cuda", torch.bfloat16):
            x = self.layers(self.tokens(texts[:, :-1]) + self.positions.weight)
            logits = functional.linear(x, self.tokens.weight)
            return functional.cross_entropy(logits.flatten(0, 1), texts[:, 1:].flatten())


@torch.enable_grad()
def train():
    model, texts = Gpt2().cuda(), torch.randint(50257, (16, 1025), device="cuda")
    optimiser = torch.optim.AdamW(model.parameters(), 1e-4, fused=True)

    def step(loss_of):
        optimiser.zero_grad()
        loss_of(texts).backward()
        optimiser.step()

    yield "eager", microseconds(step, model)
    compiled = torch.compile(model, fullgraph=True)
    step(compiled)
    torch.cuda.reset_peak_memory_stats()
    yield "compiled", microseconds(step, compiled)
    yield "megabytes", torch.cuda.max_memory_allocated() / 1e6


with torch.no_grad():
    for lesson in (convolution, softmax, attention, gpt2, backward, attention_backward, train):
        if lesson.__name__ in sys.argv[1:]:
            for key, time in lesson():
                print(lesson.__name__, key, time, flush=True)
