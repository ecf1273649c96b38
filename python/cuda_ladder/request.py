"""Reads the line after %%cuda."""

from __future__ import annotations

import shlex
import sys
from dataclasses import dataclass, field
from enum import Enum

from .errors import CellError

# nvcc4jupyter's options that take a value, and what set_defaults has given for them.
LONG_NAMES = {"-c": "--compiler-args", "-l": "--profiler", "-a": "--profiler-args"}
defaults = {"--compiler-args": "", "--profiler": "", "--profiler-args": ""}


class Profiler(Enum):
    NCU = "ncu"
    NSYS = "nsys"


def set_defaults(
    profiler: Profiler | None = None,
    compiler_args: str | None = None,
    profiler_args: str | None = None,
) -> None:
    """Sets options for the cells that do not give their own, as nvcc4jupyter's function does."""
    for name, value in zip(defaults, (compiler_args, profiler, profiler_args)):
        if value is not None:
            defaults[name] = str(value)


@dataclass
class Request:
    profiles: bool = False
    draws: bool = False
    options: list[str] = field(default_factory=list)  # for `ladder`, which knows what they mean
    for_program: list[str] = field(default_factory=list)


def split_line(line: str) -> list[str]:
    try:
        return shlex.split(line)
    except ValueError as error:
        raise CellError(f"cannot read its options: {error}") from None


def take_option(words: list[str], short: str, long: str) -> str:
    """Removes an option that must be given from the words, and returns its value."""
    for i, word in enumerate(words):
        if word.startswith(f"{long}="):
            return words.pop(i).partition("=")[2]
        if word in (short, long) and i + 1 < len(words):
            del words[i]
            return words.pop(i)
    raise CellError(f"{long} is needed, with a value")


def parse_request(line: list[str]) -> Request:
    words, request, given = iter(line), Request(), dict(defaults)
    for word in words:
        name, equals, value = LONG_NAMES.get(word, word).partition("=")
        if word == "--":
            request.for_program = list(words)
        elif word in ("--profile", "-p"):
            request.profiles = True
        elif word == "--draw":
            request.draws = True
        elif name in given:
            given[name] = value if equals else next(words, "")
        else:
            request.options.append("--timeit" if word == "-t" else word)
    request.options += split_line(given["--compiler-args"])
    if request.profiles and (given["--profiler"] or given["--profiler-args"]):
        print("This is the emulator's profile, so Nsight's options are ignored.", file=sys.stderr)
    return request
