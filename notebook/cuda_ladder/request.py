"""Reads the line after %%cuda."""

from __future__ import annotations

import os
import shlex
from dataclasses import dataclass, field

from .errors import CellError

SWITCHES = {
    "--sanitize": ("LADDER_SANITIZE", "1"),
    "--no-sanitize": ("LADDER_SANITIZE", "0"),
    "--sample-only": ("LADDER_SAMPLE", "1"),
}
SETTINGS = {"--device": "LADDER_DEVICE", "--frames": "LADDER_FRAMES", "--card": "LADDER_CARD"}


@dataclass
class Request:
    profiles: bool = False
    environment: dict[str, str] = field(default_factory=dict)
    for_compiler: list[str] = field(default_factory=list)
    for_program: list[str] = field(default_factory=list)


def with_full_path(word: str) -> str:
    """The cell is built in a folder of its own, but its paths start from the notebook's."""
    flag = word[:2] if word.startswith(("-I", "-L")) else ""
    path = word[len(flag) :]
    return flag + os.path.abspath(path) if path and os.path.exists(path) else word


def parse_request(line: str) -> Request:
    try:
        words = iter(shlex.split(line))
    except ValueError as error:
        raise CellError(f"cannot read its options: {error}") from None
    request = Request()
    for word in words:
        name, equals, value = word.partition("=")
        if word == "--":
            request.for_program = list(words)
        elif word == "--profile":
            request.profiles = True
        elif word in SWITCHES:
            request.environment.update([SWITCHES[word]])
        elif name in SETTINGS:
            value = value if equals else next(words, "")
            if not value:
                raise CellError(f"{name} needs a value")
            request.environment[SETTINGS[name]] = value
        else:
            request.for_compiler.append(with_full_path(word))
    return request
