"""Builds one cell and runs it."""

from __future__ import annotations

import os
import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .errors import CellError
from .relay import run_and_relay
from .request import Request
from .toolchain import ladder_cc


@dataclass
class Shown:
    picture: bytes = b""  # a PNG, which may be animated
    profile: str = ""  # a page of HTML


def build(cell: str, request: Request, folder: Path) -> Path:
    # The empty line stands for %%cuda, so that messages count lines as the notebook does.
    (folder / "cell.cu").write_text("\n" + cell, encoding="utf-8")
    command = [str(ladder_cc()), "cell.cu", f"-I{Path.cwd()}", *request.for_compiler, "-o", "cell"]
    if run_and_relay(command, folder, dict(os.environ)) != 0 or not (folder / "cell").exists():
        raise CellError("the cell was not built")
    return folder / "cell"


def run_cell(cell: str, request: Request) -> Shown:
    with tempfile.TemporaryDirectory(prefix="cuda-cell-") as name:
        folder = Path(name)
        program = build(cell, request, folder)
        picture, profile = folder / "picture.png", folder / "profile.html"
        environment = {**os.environ, **request.environment, "LADDER_OUTPUT": str(picture)}
        environment["LADDER_PROFILE"] = str(profile) if request.profiles else "0"
        status = run_and_relay(
            [str(program), *request.for_program],
            Path.cwd(),
            environment,
            left_out=f"cell: the profile is in {profile}\n",
        )
        if status != 0:
            how = signal.strsignal(-status) if status < 0 else f"status {status}"
            print(f"%%cuda: the program ended with {how}", file=sys.stderr)
        page = profile.read_text(encoding="utf-8", errors="replace") if profile.exists() else ""
        return Shown(picture.read_bytes() if picture.exists() else b"", page.replace(name, "."))
