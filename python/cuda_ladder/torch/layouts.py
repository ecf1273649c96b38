"""Notices an extension that takes a view, such as x.t(), for a contiguous tensor.

Many right kernels are given views too. So the call is made again with contiguous copies, and only a
different result is reported. That happens in a child process, where it has no side effects.
"""

from __future__ import annotations

import ctypes
import functools
import inspect
import os
import signal
import warnings
from typing import Any, Callable

import torch
from torch.utils._pytree import tree_flatten, tree_map

from . import cuda_api

MOST_ELEMENTS = 1 << 22
MOST_SECONDS = 10
DIFFERS = 42  # the child's exit status

tried: set[tuple[str, tuple[int, ...]]] = set()


def is_plain_tensor(value: Any) -> bool:
    return type(value) in (torch.Tensor, torch.nn.Parameter) and value.layout == torch.strided


def tensors_in(value: Any) -> list[torch.Tensor]:
    return [leaf for leaf in tree_flatten(value)[0] if is_plain_tensor(leaf)]


def as_contiguous_copy(value: Any) -> Any:
    if not is_plain_tensor(value):
        return value
    return value.detach().clone(memory_format=torch.contiguous_format)


def differ(ours: torch.Tensor, theirs: torch.Tensor) -> bool:
    """By more than adding up in another order explains."""
    ours, theirs = (tensor.detach().cpu().double().nan_to_num() for tensor in (ours, theirs))
    return ours.numel() > 0 and bool((ours - theirs).abs().max() > 0.02 * theirs.abs().max() + 1e-4)


def copies_give_another_result(function: Callable[..., Any], copies: Any, outcome: Any) -> bool:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python warns of any fork in a program with threads
        child = os.fork()
    if child:
        return os.waitpid(child, 0)[1] == DIFFERS << 8
    try:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(MOST_SECONDS)
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        torch.set_num_threads(1)
        again = (function(*copies[0], **copies[1]), copies)
        os._exit(DIFFERS if any(map(differ, tensors_in(outcome), tensors_in(again))) else 0)
    finally:
        os._exit(0)


@functools.cache  # which keeps the text alive for the emulator
def place_text(file: str, line: int) -> bytes:
    return os.fsencode(f"{file}:{line}")


def announce_caller() -> None:
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith(("torch.", "cuda_ladder.")):
        frame = frame.f_back
    if frame:
        cuda_api.runtime.emu_foreign_caller(place_text(frame.f_code.co_filename, frame.f_lineno))


def call_and_check(name: str, function: Callable[..., Any], given: Any) -> Any:
    """`given` holds the arguments, and then those that have names."""
    announce_caller()
    tensors = tensors_in(given)
    views = {i: t for i, t in enumerate(tensors) if t.is_cuda and not t.is_contiguous()}
    key = (name, tuple(views))
    if not views or key in tried or sum(t.numel() for t in tensors) > MOST_ELEMENTS:
        return function(*given[0], **given[1])
    tried.add(key)
    copies = tree_map(as_contiguous_copy, given)
    random_state = torch.get_rng_state()
    result = function(*given[0], **given[1])
    is_random = not torch.equal(random_state, torch.get_rng_state())
    if not is_random and copies_give_another_result(function, copies, (result, given)):
        for view in views.values():
            layout = f"the shape {tuple(view.shape)} and the strides {view.stride()}"
            cuda_api.runtime.emu_report_view(ctypes.c_void_p(view.data_ptr()), layout.encode())
    return result


def watch_module(module: Any) -> None:
    def watched(function: Callable[..., Any]) -> Callable[..., Any]:
        name = f"{module.__name__}.{function.__name__}"
        return functools.wraps(function)(
            lambda *arguments, **options: call_and_check(name, function, (arguments, options))
        )

    for name, value in list(getattr(module, "__dict__", {}).items()):
        if isinstance(value, type(len)):
            setattr(module, name, watched(value))


def watch_operators(kind: Any) -> None:
    """Those that an extension registers with TORCH_LIBRARY."""
    call = kind.__call__

    def watched(operator: Any, /, *arguments: Any, **options: Any) -> Any:
        if str(operator).startswith(("aten.", "prims.", "profiler.")):
            return call(operator, *arguments, **options)
        return call_and_check(
            str(operator), functools.partial(call, operator), (arguments, options)
        )

    kind.__call__ = watched
