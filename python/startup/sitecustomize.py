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
from typing import Any


class AfterTorch:
    """Imports cuda_ladder.torch once PyTorch is imported, so other scripts pay nothing for it."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != "torch":
            return None
        sys.meta_path.remove(self)
        spec = importlib.util.find_spec(name)
        sys.meta_path.insert(0, self)
        if spec is None or spec.loader is None:
            return None
        import_torch = spec.loader.exec_module

        def import_both(module: ModuleType) -> None:
            import_torch(module)
            importlib.import_module("cuda_ladder.torch")

        spec.loader.exec_module = import_both  # type: ignore[method-assign]
        return spec


def run_the_one_that_this_hides() -> None:
    others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    spec = PathFinder.find_spec(__name__, others)
    if spec and spec.loader:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


sys.meta_path.insert(0, AfterTorch())
run_the_one_that_this_hides()
