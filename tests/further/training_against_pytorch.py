"""training_against_pytorch.py TEXT small|124M: compares train's gradients and losses with PyTorch's.

The first step's gradients are read from AdamW's means, which then hold a tenth of them.
"""

import json
import math
import pathlib
import shutil
import subprocess
import sys

import torch
from safetensors.torch import load_file
from transformers import AutoTokenizer, GPT2Config, GPT2LMHeadModel

text_file, which = sys.argv[1:]
RATE, STEPS = 0.003, 10
device, texts, length = ("cpu", 3, 11) if which == "small" else ("cuda", 16, 1024)


def train(*options):
    command = ["train", "--text", text_file, "--json", *map(str, options)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def random_bits(index):
    """demo_random_bits, for the usual seed."""

    def mix(bits):
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    return mix((mix(1) + (index + 1) * 0x9E3779B97F4A7C15) % 2**64) >> 32


def load(folder):
    off = {"resid_pdrop": 0, "embd_pdrop": 0, "attn_pdrop": 0}
    model, report = GPT2LMHeadModel.from_pretrained(folder, output_loading_info=True, **off)
    assert not any(report.values()), report
    return model.to(device)


def train_in_pytorch(folder):
    model, losses = load(folder), []
    text = pathlib.Path(text_file).read_text(encoding="utf-8")
    tokens = torch.tensor(AutoTokenizer.from_pretrained(folder).encode(text), device=device)
    groups = [
        {"params": [p for p in model.parameters() if p.dim() == sides], "weight_decay": decay}
        for sides, decay in ((2, 0.1), (1, 0))
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.95))
    for step in range(STEPS):
        starts = [random_bits(2**40 + step * texts + i) for i in range(texts)]
        batch = torch.stack([tokens[at % (len(tokens) - length) :][: length + 1] for at in starts])
        logits = model(batch[:, :-1]).logits
        loss = torch.nn.functional.cross_entropy(logits.flatten(0, 1), batch[:, 1:].flatten())
        optimiser.zero_grad()
        loss.backward()
        if step == 0:
            first = {name: p.grad.cpu().clone() for name, p in model.transformer.named_parameters()}
        for group in optimiser.param_groups:
            group["lr"] = RATE * min((step + 1) / 30, math.sqrt(30 / (step + 1)))
        optimiser.step()
        losses.append(loss.item())
    return first, losses


# A model from train itself, which transformers must be able to load, and gpt2 must agree on.
train("--steps", 10, "--layers", 2, "--width", 128, "--size", "2x24", "--save", "start")
prompt = "Thé tile"
subprocess.run(
    ["gpt2", "--model", "start", "--prompt", prompt, "--logits", "logits.txt"], check=True
)
ours = torch.tensor([float(line) for line in pathlib.Path("logits.txt").read_text().split()])
tokens = torch.tensor([AutoTokenizer.from_pretrained("start").encode(prompt)], device=device)
assert (load("start")(tokens).logits[0, -1].cpu() - ours).abs().max() < 1e-4

start, steps = "start", {"float": (1e-5, 1e-5), "tuned": (0.02, 0.005)}
if which == "124M":
    torch.manual_seed(1)
    start, steps, RATE = "large", {"tuned": steps["tuned"]}, 0.0003
    GPT2LMHeadModel(GPT2Config()).save_pretrained(start)
    shutil.copy("start/tokenizer.json", start)

gradients, losses = train_in_pytorch(start)
for kernel, (gradient_tolerance, loss_tolerance) in steps.items():
    options = ["--model", start, "--kernel", kernel, "--save", kernel, "--rate", RATE]
    options += ["--size", f"{texts}x{length}"]
    train(*options, "--steps", 1)
    state = load_file(f"{kernel}/training.safetensors")
    errors = {
        name: ((10 * state[f"means.{name}"] - expected).norm() / expected.norm()).item()
        for name, expected in gradients.items()
    }
    worst = max(errors, key=errors.get)
    our_losses = train(*options, "--steps", STEPS)["losses"]
    apart = max(abs(a - b) for a, b in zip(our_losses, losses, strict=True))
    print(f"{kernel}: of {len(errors)} gradients the worst is {worst}, by {errors[worst]:.1e}")
    print(f"{kernel}: losses from {losses[0]:.3f} to {losses[-1]:.3f}, at most {apart:.1e} apart")
    assert all(error < gradient_tolerance for error in errors.values())
    assert apart < loss_tolerance
