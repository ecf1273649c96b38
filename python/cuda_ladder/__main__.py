"""How `ladder SCRIPT.py` runs a script, so that its PyTorch may get the emulator."""

from __future__ import annotations

import importlib
import importlib.util
import os
import runpy
import sys
from importlib.machinery import ModuleSpec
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


sys.argv.pop(0)
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
sys.meta_path.insert(0, AfterTorch())
runpy.run_path(sys.argv[0], run_name="__main__")
