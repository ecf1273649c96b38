"""Marks a cell, with the same script as ./run grade."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from . import groups
from .cell import write_cells
from .errors import CellError
from .relay import run_and_relay
from .toolchain import grader_prefix, source_folder


def exercise_of(lesson: str) -> str:
    source = source_folder()
    found = [*source.glob("*/exercise.cuh"), *source.glob("further/*/exercise.cuh")]
    exercises = {path.parent.name: path for path in found}
    if lesson not in exercises:
        raise CellError(f"'{lesson}' is not accepted; give one of: {' '.join(sorted(exercises))}")
    return exercises[lesson].read_text(encoding="utf-8")


def grade(words: list[str], cell: str | None) -> None:
    if not words:
        raise CellError("name a lesson, or give --assignment FOLDER")
    command = ["bash", str(source_folder() / "scripts" / "grade.sh"), *words]
    environment = {**os.environ, "LADDER_BUILD_DIR": str(grader_prefix())}
    with tempfile.TemporaryDirectory(prefix="cuda-cell-") as folder:
        if cell is not None:
            write_cells({**groups.files_for(None), "cell.cu": cell}, Path(folder))
            command += ["--answers", f"{folder}/cell.cu"]
        # The command that would show a failure again is of no use, since the folder goes.
        run_and_relay(command, Path.cwd(), environment, left_out=folder)
