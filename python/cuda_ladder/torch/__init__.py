"""Makes the emulator PyTorch's GPU, if it has none. `import cuda_ladder.torch` is all it takes."""

import os
import subprocess
import sys

import torch

from ..toolchain import ladder, prefix
from . import cuda_api


def wants_emulator() -> bool:
    """As any program does, unless this PyTorch cannot use the GPU."""
    if subprocess.check_output([ladder(), "doctor", "--device"], text=True).strip() == "cpu":
        return True
    return os.environ.get("LADDER_DEVICE") != "gpu" and not torch.cuda.is_available()


if wants_emulator():
    print('cuda_ladder: "cuda" is the CPU emulator', file=sys.stderr)
    cuda_api.install(prefix())
    from . import extensions  # only now, or PyTorch warns that it has no GPU to build for

    extensions.install(prefix())
