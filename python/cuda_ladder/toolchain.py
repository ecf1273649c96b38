"""Finds the toolchain, which the wheel holds ready built."""

from __future__ import annotations

import os
import shutil
import signal
import sys
from pathlib import Path


def prefix() -> Path:
    """The folder that holds bin/ and lib/. `ladder FILE.py` names its own."""
    return Path(os.environ.get("LADDER_PREFIX") or Path(__file__).parent / "prefix").resolve()


def ladder() -> str:
    return str(prefix() / "bin" / "ladder")


def main() -> None:
    """The wheel's `ladder` and `ladder-cc` become the programs of those names."""
    name = Path(sys.argv[0]).name
    typed = name if shutil.which(name) == sys.argv[0] else sys.argv[0]
    os.environ.setdefault("PYTHON", sys.executable)
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # which Python ignores
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "prefix" / "bin" / name, [typed, *sys.argv[1:]])
