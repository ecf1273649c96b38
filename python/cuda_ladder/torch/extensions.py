"""Has torch.utils.cpp_extension build with the stand-in toolkit, and loads our own backend so."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, Iterator
from unittest import mock

import torch
from torch.utils import cpp_extension

from . import layouts

HERE = Path(__file__).resolve().parent
NVIDIAS_ONLY = ("-lc10_cuda", "-ltorch_cuda")
QUIET_SECONDS = 3


@contextmanager
def saying_if_long(name: str) -> Iterator[None]:
    message = (
        f"cuda_ladder: building {name} for the emulator. On two cores a first build takes a "
        "minute or two, and one after a change to a kernel 10 to 15 s"
    )
    timer = threading.Timer(QUIET_SECONDS, print, [message], {"file": sys.stderr})
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def use_toolkit(toolkit: Path) -> None:
    include_paths = cpp_extension.include_paths
    prepare_ldflags = cpp_extension._prepare_ldflags
    jit_compile = cpp_extension._jit_compile
    cuda_extension = cpp_extension.CUDAExtension

    def with_our_headers(*arguments: Any, **options: Any) -> list[str]:
        return [
            str(HERE / "include"),
            str(toolkit / "include"),
            *include_paths(*arguments, **options),
        ]

    def without_nvidias(*arguments: Any, **options: Any) -> list[str]:
        return [flag for flag in prepare_ldflags(*arguments, **options) if flag not in NVIDIAS_ONLY]

    def as_a_cuda_build(name: str, *arguments: Any, **options: Any) -> Any:
        # Only then does PyTorch follow the headers of a .cu file.
        with mock.patch.object(torch.version, "cuda", "12.0"), saying_if_long(name):
            module = jit_compile(name, *arguments, **options)
        layouts.watch_module(module)
        return module

    def for_setup(*arguments: Any, **options: Any) -> Any:
        extension = cuda_extension(*arguments, **options)
        extension.libraries = [
            name for name in extension.libraries if f"-l{name}" not in NVIDIAS_ONLY
        ]
        return extension

    cpp_extension.CUDAExtension = for_setup
    cpp_extension._check_cuda_version = lambda *arguments: None  # ours suits any PyTorch
    cpp_extension.CUDA_HOME = str(toolkit)
    cpp_extension.include_paths = with_our_headers
    cpp_extension._prepare_ldflags = without_nvidias
    cpp_extension._jit_compile = as_a_cuda_build


def install(prefix: Path) -> None:
    # A kernel of Jupyter's, or a Python that was not activated, may not have its own ninja on PATH.
    os.environ["PATH"] += os.pathsep + str(Path(sys.executable).parent)
    use_toolkit(prefix / "lib" / "cuda-ladder" / "toolkit")
    with redirect_stdout(sys.stderr):  # PyTorch flushes it, and a worker may have none
        cpp_extension.load(
            "cuda_ladder_backend",
            sorted(str(source) for source in HERE.glob("backend/*.cpp")),
            with_cuda=True,
            is_python_module=False,
        )
    layouts.watch_operators(torch._ops.OpOverloadPacket)
    layouts.watch_operators(torch._ops.OpOverload)
