"""python -m cuda_ladder SCRIPT [arguments]: runs a script whose CUDA may be the emulator."""

from __future__ import annotations

import importlib
import importlib.util
import os
import runpy
import shutil
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from .errors import CellError
from .toolchain import prefix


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


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit("Usage: python -m cuda_ladder SCRIPT [arguments]")
    # A script that calls nvcc itself gets a library that it can load here.
    if not shutil.which("nvidia-smi") or os.environ.get("LADDER_DEVICE") == "cpu":
        tools = prefix() / "lib" / "cuda-ladder" / "toolkit" / "bin"
        os.environ["PATH"] = f"{tools}{os.pathsep}{os.environ['PATH']}"
    sys.argv.pop(0)
    sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
    sys.meta_path.insert(0, AfterTorch())
    runpy.run_path(sys.argv[0], run_name="__main__")


try:
    main()
except CellError as error:
    sys.exit(f"cuda_ladder: {error}")
