"""Lets PyTorch have the emulator in every Python that `ladder` starts, and in their children too.

Python imports a module of this name as it starts, and `ladder` puts this folder first on its path.
"""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, Callable


LACKING = (
    "needs a real GPU: it compiles kernels while it runs, as Triton, CuPy and NVRTC do, and "
    "CUDA Ladder's emulator runs only CUDA C++ that is built beforehand"
)


def refuse_triton(driver: ModuleType) -> None:
    """PyTorch imports Triton whenever it is installed, so only a launch may fail."""

    def refuse(self: object) -> None:
        raise RuntimeError(f"Triton {LACKING}")

    driver.CudaDriver.is_active = staticmethod(lambda: True)
    driver.CudaDriver.__init__ = refuse


AFTER_IMPORTS: dict[str, Callable[[ModuleType], object]] = {
    "torch": lambda torch: importlib.import_module("cuda_ladder.torch"),
}
REFUSED: set[str] = set()
if os.environ.get("CUDA_HOME", "").endswith("/cuda-ladder/toolkit"):  # so there is no GPU
    AFTER_IMPORTS["triton.backends.nvidia.driver"] = refuse_triton
    REFUSED = {"cupy", "pycuda", "cuda.bindings.nvrtc", "cuda.nvrtc"}


class Watcher:
    """Acts only once one of those modules is imported, so other scripts pay nothing."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in AFTER_IMPORTS and name not in REFUSED:
            return None
        sys.meta_path.remove(self)
        spec = importlib.util.find_spec(name)
        sys.meta_path.insert(0, self)
        if spec is None or spec.loader is None:
            return None
        run_module = spec.loader.exec_module

        def run_and_act(module: ModuleType) -> None:
            if name in REFUSED:
                raise ImportError(f"{name} {LACKING}", name=name)
            run_module(module)
            AFTER_IMPORTS[name](module)

        spec.loader.exec_module = run_and_act  # type: ignore[method-assign]
        return spec


def run_the_one_that_this_hides() -> None:
    others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    spec = PathFinder.find_spec(__name__, others)
    if spec and spec.loader:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


sys.meta_path.insert(0, Watcher())
run_the_one_that_this_hides()
