"""Makes the emulator PyTorch's GPU, if it has none. `import cuda_ladder.torch` is all it takes."""

import os
import sys

import torch

from ..toolchain import prefix
from . import cuda_api, extensions


def wants_emulator() -> bool:
    """The environment chooses, as it does for any program."""
    device = os.environ.get("LADDER_DEVICE") or "auto"
    if os.environ.get("LADDER_SANITIZE") == "1" or os.environ.get("LADDER_PROFILE", "") not in (
        "",
        "0",
    ):
        return True
    return device != "gpu" and (device != "auto" or not torch.cuda.is_available())


if wants_emulator():
    print('cuda_ladder: "cuda" is the CPU emulator', file=sys.stderr)
    cuda_api.install(prefix())
    extensions.install(prefix())
