"""Makes the emulator PyTorch's GPU, if it has none. `import cuda_ladder.torch` is all it takes."""

import os
import sys

import torch

from ..toolchain import prefix
from . import cuda_api, extensions


def wants_emulator() -> bool:
    """The environment chooses, as it does for any program."""
    device = os.environ.get("LADDER_DEVICE") or "auto"
    settings = ("LADDER_SANITIZE", "LADDER_PROFILE", "LADDER_CARD", "LADDER_SAMPLE")
    if any(os.environ.get(name, "") not in ("", "0") for name in settings):
        return True
    return device != "gpu" and (device != "auto" or not torch.cuda.is_available())


if wants_emulator():
    print('cuda_ladder: "cuda" is the CPU emulator', file=sys.stderr)
    cuda_api.install(prefix())
    extensions.install(prefix())
