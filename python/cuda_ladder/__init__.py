"""%%cuda cells for IPython and Jupyter. Load it with `%load_ext cuda_ladder`."""

import sys
from typing import Any

from .magics import register
from .request import Profiler, set_defaults

__all__ = ["Profiler", "load_ipython_extension", "set_defaults"]


def load_ipython_extension(shell: Any) -> None:
    # A notebook that was written for nvcc4jupyter may import set_defaults from it.
    sys.modules.setdefault("nvcc4jupyter", sys.modules[__name__])
    register(shell)
