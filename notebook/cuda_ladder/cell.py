"""Builds one cell and runs it."""

from __future__ import annotations

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from . import groups
from .errors import CellError
from .relay import run_and_relay
from .request import Request
from .toolchain import ladder_cc

TIMED_RUNS = 7


@dataclass
class Shown:
    picture: bytes = b""  # a PNG, which may be animated
    profile: str = ""  # a page of HTML
    next_cell: str = ""


def write_cells(cells: dict[str, str], folder: Path) -> None:
    # The empty line stands for the magic's, so that messages count lines as the notebook does.
    for name, cell in cells.items():
        (folder / name).write_text("\n" + cell, encoding="utf-8")


def build(cells: dict[str, str], request: Request, folder: Path) -> Path:
    write_cells(cells, folder)
    sources = [name for name in cells if name.endswith(".cu")]
    command = [
        str(ladder_cc()),
        *sources,
        "-I.",
        f"-I{Path.cwd()}",
        *request.for_compiler,
        "-o",
        "cell",
    ]
    if run_and_relay(command, folder, dict(os.environ)) != 0 or not (folder / "cell").exists():
        raise CellError("the cell was not built")
    return folder / "cell"


def time_runs(command: list[str], environment: dict[str, str]) -> None:
    """If a run fails, this shows its output and stops."""
    seconds = []
    for _ in range(TIMED_RUNS):
        start = time.perf_counter()
        run = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
        seconds.append(time.perf_counter() - start)
        if run.returncode != 0:
            raise CellError(
                f"the program failed.\n{(run.stdout + run.stderr).decode(errors='replace')}"
            )
    mean, deviation = 1e3 * statistics.mean(seconds), 1e3 * statistics.stdev(seconds)
    print(f"{mean:.1f} ms ± {deviation:.1f} ms per loop (mean ± std. dev. of {TIMED_RUNS} runs)")
    print("That is the whole program's time. On the emulator, it says nothing about a GPU.")


def run_cell(cell: str | None, request: Request, group: str | None = None) -> Shown:
    cells = {**({} if cell is None else {"cell.cu": cell}), **groups.files_for(group)}
    with tempfile.TemporaryDirectory(prefix="cuda-cell-") as name:
        folder = Path(name)
        program = build(cells, request, folder)
        picture, profile = folder / "picture.png", folder / "profile.html"
        environment = {**os.environ, **request.environment, "LADDER_OUTPUT": str(picture)}
        environment["LADDER_PROFILE"] = str(profile) if request.profiles else "0"
        command = [str(program), *request.for_program]
        if request.is_timed:
            time_runs(command, {**environment, "LADDER_PROFILE": "0"})
            return Shown()
        status = run_and_relay(
            command,
            Path.cwd(),
            environment,
            left_out=f"cell: the profile is in {profile}\n",
        )
        if status != 0:
            how = signal.strsignal(-status) if status < 0 else f"status {status}"
            print(f"%%cuda: the program ended with {how}", file=sys.stderr)
        page = profile.read_text(encoding="utf-8", errors="replace") if profile.exists() else ""
        return Shown(picture.read_bytes() if picture.exists() else b"", page.replace(name, "."))
