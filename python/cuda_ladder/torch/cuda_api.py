"""Replaces the everyday parts of torch.cuda with calls of the emulator's runtime."""

from __future__ import annotations

import ctypes
import functools
import sys
import warnings
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Callable
from unittest import mock

import torch

# Their numbers in enum cudaDeviceAttr.
ATTRIBUTES = {
    "warp_size": 10,
    "multi_processor_count": 16,
    "L2_cache_size": 38,
    "max_threads_per_multi_processor": 39,
    "shared_memory_per_block": 8,
    "major": 75,
    "minor": 76,
}

runtime: ctypes.CDLL


def call(name: str, *arguments: Any) -> None:
    error = getattr(runtime, name)(*arguments)
    if error:
        runtime.cudaGetLastError()
        raise RuntimeError(f"CUDA error: {runtime.cudaGetErrorString(error).decode()}")


def synchronize(device: Any = None) -> None:
    call("cudaDeviceSynchronize")


class Event:
    def __init__(self, enable_timing: bool = False, **options: Any) -> None:
        self.handle = ctypes.c_void_p()
        call("cudaEventCreate", ctypes.byref(self.handle))

    def record(self, stream: Any = None) -> None:
        call("cudaEventRecord", self.handle, None)

    def synchronize(self) -> None:
        call("cudaEventSynchronize", self.handle)

    def query(self) -> bool:
        self.synchronize()
        return True

    def wait(self, stream: Any = None) -> None:
        (stream or current_stream()).wait_event(self)

    def elapsed_time(self, end: Event) -> float:
        milliseconds = ctypes.c_float()
        call("cudaEventElapsedTime", ctypes.byref(milliseconds), self.handle, end.handle)
        return milliseconds.value


class Stream:
    """An extension's kernels run in it. PyTorch's own operators are in order with every stream."""

    device = torch.device("cuda", 0)

    def __init__(self, *arguments: Any, handle: int | None = None, **options: Any) -> None:
        made = ctypes.c_void_p(handle)
        if handle is None:
            call("cudaStreamCreate", ctypes.byref(made))
        self.cuda_stream = made.value or 0
        self.earlier: list[Stream] = []

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stream) and self.cuda_stream == other.cuda_stream

    def __hash__(self) -> int:
        return self.cuda_stream

    def __enter__(self) -> Stream:
        self.earlier.append(current_stream())
        set_stream(self)
        return self

    def __exit__(self, *exception: object) -> None:
        set_stream(self.earlier.pop())

    def synchronize(self) -> None:
        synchronize()

    def wait_event(self, event: Event) -> None:
        call("cudaStreamWaitEvent", ctypes.c_void_p(self.cuda_stream), event.handle, 0)

    def wait_stream(self, other: Stream) -> None:
        self.wait_event(other.record_event())

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record()
        return event


def current_stream(device: Any = None) -> Stream:
    return Stream(handle=runtime.emu_foreign_stream()[0] or 0)


def set_stream(stream: Stream) -> None:
    runtime.emu_foreign_stream()[0] = stream.cuda_stream


def memory(device: Any = None) -> tuple[int, int]:
    free, total = ctypes.c_size_t(), ctypes.c_size_t()
    call("cudaMemGetInfo", ctypes.byref(free), ctypes.byref(total))
    return free.value, total.value


def memory_allocated(device: Any = None) -> int:
    free, total = memory()
    return total - free


def attribute(number: int) -> int:
    value = ctypes.c_int()
    call("cudaDeviceGetAttribute", ctypes.byref(value), number, 0)
    return value.value


def properties(device: Any = None) -> SimpleNamespace:
    attributes = {name: attribute(number) for name, number in ATTRIBUTES.items()}
    return SimpleNamespace(
        name="CUDA Ladder's CPU emulator", total_memory=memory()[1], **attributes
    )


def set_device(device: Any) -> None:
    call("cudaSetDevice", device if isinstance(device, int) else torch.device(device).index or 0)


def gives(value: Any) -> Callable[..., Any]:
    return lambda *arguments, **options: value


def profile_only_the_cpu() -> None:
    """PyTorch's profiler needs NVIDIA's CUPTI for a GPU, so it times only the CPU's side."""
    start = torch.autograd.profiler.profile.__init__

    def without_cuda(*arguments: Any, **options: Any) -> None:
        with mock.patch.object(torch.cuda, "is_available", gives(False)), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # it would say that CUDA is not available
            start(*arguments, **options)

    torch.autograd.profiler.profile.__init__ = without_cuda


def allow_storage_on_the_device() -> None:
    """torch.load and deepcopy make a storage directly, which only a build for CUDA can do there."""
    make = torch.UntypedStorage.__new__

    def on_any_device(kind: type, *arguments: Any, **options: Any) -> Any:
        if torch.device(options.get("device") or "cpu").type != "cuda":
            return make(kind, *arguments, **options)
        return torch.empty(arguments or 0, dtype=torch.uint8, device="cuda").untyped_storage()

    torch.UntypedStorage.__new__ = on_any_device


@functools.cache
def say_that_nothing_is_compiled() -> None:
    print("cuda_ladder: torch.compile needs a real GPU, so its code runs eagerly", file=sys.stderr)


def compile_nothing(model: Any = None, **options: Any) -> Any:
    """Stands for torch.compile, which may be a decorator with or without options."""
    say_that_nothing_is_compiled()
    return compile_nothing if model is None else model


def install(prefix: Path) -> None:
    global runtime
    runtime = ctypes.CDLL(str(prefix / "lib" / "libladder_runtime.so"))
    runtime.cudaGetErrorString.restype = ctypes.c_char_p
    runtime.emu_foreign_stream.restype = ctypes.POINTER(ctypes.c_void_p)
    device = properties()
    replacements = {
        "is_available": gives(True),
        "is_bf16_supported": gives(True),
        "is_current_stream_capturing": gives(False),
        "init": gives(None),
        "_lazy_init": gives(None),
        "device_count": gives(1),
        "current_device": gives(0),
        "_exchange_device": gives(0),
        "_maybe_exchange_device": gives(0),
        "set_device": set_device,
        "get_device_properties": properties,
        "get_device_name": gives(device.name),
        "get_device_capability": gives((device.major, device.minor)),
        "get_arch_list": gives([f"sm_{device.major}{device.minor}"]),
        "synchronize": synchronize,
        "Event": Event,
        "Stream": Stream,
        "stream": lambda stream: stream or current_stream(),
        "current_stream": current_stream,
        "default_stream": lambda device=None: Stream(handle=0),
        "set_stream": set_stream,
        "mem_get_info": memory,
        "memory_allocated": memory_allocated,
        "memory_reserved": memory_allocated,
        "empty_cache": gives(None),
        # The CPU's generator makes the device's random numbers too.
        "manual_seed": torch.default_generator.manual_seed,
        "manual_seed_all": torch.default_generator.manual_seed,
        "get_rng_state": lambda device=None: torch.get_rng_state(),
        "set_rng_state": lambda state, device=None: torch.set_rng_state(state),
    }
    for name, replacement in replacements.items():
        setattr(torch.cuda, name, replacement)
    # A device's own thread for backward() gains nothing here, and may abort a script that is ending.
    torch.autograd.set_multithreading_enabled(False)
    torch.compile = compile_nothing
    profile_only_the_cpu()
    allow_storage_on_the_device()
