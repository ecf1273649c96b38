"""Marks a cell, with `ladder grade`."""

from __future__ import annotations

import tempfile
from pathlib import Path

from . import groups
from .cell import write_cells
from .errors import CellError
from .relay import run_ladder
from .toolchain import prefix


def exercise_of(lesson: str) -> str:
    source = prefix() / "share" / "cuda-ladder" / "course"
    found = [*source.glob("*/exercise.cuh"), *source.glob("further/*/exercise.cuh")]
    exercises = {path.parent.name: path for path in found}
    if lesson not in exercises:
        raise CellError(f"'{lesson}' is not accepted; give one of: {' '.join(sorted(exercises))}")
    return exercises[lesson].read_text(encoding="utf-8")


def grade(words: list[str], cell: str | None) -> None:
    if not words:
        raise CellError("name a lesson, or give --assignment FOLDER")
    command = ["grade", *words]
    with tempfile.TemporaryDirectory(prefix="cuda-cell-") as folder:
        if cell is not None:
            write_cells({**groups.files_for(None), "cell.cu": cell}, Path(folder))
            command += ["--answers", f"{folder}/cell.cu"]
        # The command that would show a failure again is of no use, since the folder goes.
        run_ladder(command, Path(folder), left_out=folder)
