"""Builds one cell and runs it."""

from __future__ import annotations

import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from . import groups
from .errors import CellError
from .relay import run_ladder
from .request import Request


@dataclass
class Shown:
    picture: bytes = b""  # a PNG, which may be animated
    profile: str = ""  # a page of HTML
    drawing: str = ""  # another
    next_cell: str = ""


def write_cells(cells: dict[str, str], folder: Path) -> None:
    # The empty line stands for the magic's, so that messages count lines as the notebook does.
    for name, cell in cells.items():
        (folder / name).write_text("\n" + cell, encoding="utf-8")


def read_page(page: Path, folder: Path) -> str:
    text = page.read_text(encoding="utf-8", errors="replace") if page.exists() else ""
    return text.replace(f"{folder}/", "")


def run_cell(cell: str | None, request: Request, group: str | None = None) -> Shown:
    cells = {**({} if cell is None else {"cell.cu": cell}), **groups.files_for(group)}
    with tempfile.TemporaryDirectory(prefix="cuda-cell-") as name:
        folder = Path(name)
        program, picture, profile = folder / "cell", folder / "cell.png", folder / "profile.html"
        drawing = folder / "drawing.html"
        write_cells(cells, folder)
        words = [str(folder / source) for source in cells if source.endswith(".cu")]
        words += [f"-I{folder}", "-I.", "-o", str(program), f"--output={picture}"]
        if request.profiles and "--timeit" not in request.options:
            words.append(f"--profile={profile}")
        if request.draws:
            words.append(f"--draw={drawing}")
        words += request.options
        if request.for_program:
            words += ["--", *request.for_program]
        status = run_ladder(words, folder, left_out=f" is in {folder}/")
        if not program.exists():
            raise CellError("the cell was not built")
        if status != 0:
            how = signal.strsignal(-status) if status < 0 else f"status {status}"
            print(f"%%cuda: the program ended with {how}", file=sys.stderr)
        pages = [read_page(page, folder) for page in (profile, drawing)]
        return Shown(picture.read_bytes() if picture.exists() else b"", *pages)
