"""Reads the line after %%cuda."""

from __future__ import annotations

import os
import shlex
import sys
from dataclasses import dataclass, field
from enum import Enum

from .errors import CellError

SWITCHES = {
    "--sanitize": ("LADDER_SANITIZE", "1"),
    "--no-sanitize": ("LADDER_SANITIZE", "0"),
    "--sample-only": ("LADDER_SAMPLE", "1"),
}
SETTINGS = {"--device": "LADDER_DEVICE", "--frames": "LADDER_FRAMES", "--card": "LADDER_CARD"}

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
    is_timed: bool = False
    environment: dict[str, str] = field(default_factory=dict)
    for_compiler: list[str] = field(default_factory=list)
    for_program: list[str] = field(default_factory=list)


def with_full_path(word: str) -> str:
    """The cell is built in a folder of its own, but its paths start from the notebook's."""
    flag = word[:2] if word.startswith(("-I", "-L")) else ""
    path = word[len(flag) :]
    return flag + os.path.abspath(path) if path and os.path.exists(path) else word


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
        elif word in ("--timeit", "-t"):
            request.is_timed = True
        elif word in SWITCHES:
            request.environment.update([SWITCHES[word]])
        elif name in given:
            given[name] = value if equals else next(words, "")
        elif name in SETTINGS:
            value = value if equals else next(words, "")
            if not value:
                raise CellError(f"{name} needs a value")
            request.environment[SETTINGS[name]] = value
        else:
            request.for_compiler.append(with_full_path(word))
    request.for_compiler += map(with_full_path, split_line(given["--compiler-args"]))
    if request.profiles and (given["--profiler"] or given["--profiler-args"]):
        print("This is the emulator's profile, so Nsight's options are ignored.", file=sys.stderr)
    return request
