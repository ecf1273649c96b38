"""The notebook's commands. Their docstrings are their help."""

from __future__ import annotations

import base64
import functools
import html
import re
import sys
from typing import Any, Callable

from . import grading, groups
from .cell import Shown, run_cell
from .errors import CellError
from .request import parse_request, split_line, take_option


def cuda(line: str, cell: str) -> Shown:
    """Builds the cell as a whole CUDA program, and runs it: on the GPU, if there is one.

    %%cuda [options] [more sources] [compiler flags] [-- the program's arguments]

    --sanitize     on the emulator, with every check on
    --no-sanitize  with no checks, if it runs on the emulator
    --profile, -p  on the emulator, and shows what would slow a GPU, line by line
    --draw         on the emulator, and draws which thread touches which cell
    --device D     auto, gpu or cpu
    --frames N     how many frames of an animation to show
    --timeit, -t   times the whole program, in place of showing its output
    -c "FLAGS"     for the compiler
    """
    return run_cell(cell, parse_request(split_line(line)))


def cuda_group_save(line: str, cell: str) -> None:
    """%%cuda_group_save -n NAME -g GROUP: saves the cell. Every program gets the group `shared`."""
    words = split_line(line)
    groups.save(take_option(words, "-g", "--group"), take_option(words, "-n", "--name"), cell)


def cuda_group_run(line: str) -> Shown:
    """%cuda_group_run -g GROUP [options of %%cuda]: builds the group's files, and runs them."""
    words = split_line(line)
    group = take_option(words, "-g", "--group")
    return run_cell(None, parse_request(words), group)


def cuda_group_delete(line: str) -> None:
    """%cuda_group_delete -g GROUP: forgets the group's files."""
    groups.delete(take_option(split_line(line), "-g", "--group"))


def cuda_grade(line: str, cell: str | None = None) -> None:
    """Marks the cell as the answer to an exercise or to an assignment.

    %%cuda_grade LESSON
    %%cuda_grade --assignment FOLDER
    %cuda_grade ...    with one %, it marks files, as `ladder grade` does
    """
    grading.grade(split_line(line), cell)


def cuda_exercise(line: str) -> Shown:
    """%cuda_exercise LESSON: puts the lesson's exercise in a new cell, ready to be marked."""
    return Shown(next_cell=f"%%cuda_grade {line.strip()}\n{grading.exercise_of(line.strip())}")


def show(shell: Any, shown: Shown) -> None:
    if shown.picture:
        picture = base64.b64encode(shown.picture).decode()
        shell.display_pub.publish({"image/png": picture, "text/plain": "<the program's picture>"})
    if shown.profile:
        # The page's styles touch only its own elements. The classes keep MathJax off the source.
        body = re.sub(r"^.*?(?=<style>)|</html>\s*$", "", shown.profile, flags=re.DOTALL)
        page = f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'
        shell.display_pub.publish({"text/html": page, "text/plain": "<the profile, as HTML>"})
    if shown.drawing:
        size = "width: 100%; height: 640px; border: 0; resize: vertical"
        page = (
            f'<iframe sandbox="allow-scripts" style="{size}" srcdoc="{html.escape(shown.drawing)}">'
        )
        shell.display_pub.publish({"text/html": f"{page}</iframe>", "text/plain": "<the drawing>"})
    if shown.next_cell:
        shell.set_next_input(shown.next_cell)


def register(shell: Any) -> None:
    def add(command: Callable[..., Shown | None], kind: str, name: str = "") -> None:
        @functools.wraps(command)
        def magic(*line_and_cell: str) -> None:
            try:
                show(shell, command(*line_and_cell) or Shown())
            except CellError as error:
                sign = "%" * len(line_and_cell)
                print(f"{sign}{command.__name__}: {error}", file=sys.stderr)

        shell.register_magic_function(magic, magic_kind=kind, magic_name=name or command.__name__)

    add(cuda, "cell")
    add(cuda, "cell", "cu")  # its name in nvcc4jupyter's early versions
    add(cuda_group_save, "cell")
    add(cuda_group_run, "line")
    add(cuda_group_delete, "line")
    add(cuda_grade, "line_cell")
    add(cuda_exercise, "line")
