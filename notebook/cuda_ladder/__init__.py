"""%%cuda cells for IPython and Jupyter. Load it with `%load_ext cuda_ladder`."""

import base64
import re
import sys
from typing import Any

from .cell import Shown, run_cell
from .errors import CellError
from .request import parse_request


def show(shell: Any, shown: Shown) -> None:
    if shown.picture:
        picture = base64.b64encode(shown.picture).decode()
        shell.display_pub.publish({"image/png": picture, "text/plain": "<the program's picture>"})
    if shown.profile:
        # The page's styles touch only its own elements. The classes keep MathJax off the source.
        body = re.sub(r"^.*?(?=<style>)|</html>\s*$", "", shown.profile, flags=re.DOTALL)
        page = f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'
        shell.display_pub.publish({"text/html": page, "text/plain": "<the profile, as HTML>"})


def load_ipython_extension(shell: Any) -> None:
    def cuda(line: str, cell: str) -> None:
        """Builds the cell as a whole CUDA program, and runs it: on the GPU, if there is one.

        %%cuda [options] [more sources] [compiler flags] [-- the program's arguments]

        --sanitize     on the emulator, with every check on
        --no-sanitize  with no checks, if it runs on the emulator
        --profile      on the emulator, and shows what would slow a GPU, line by line
        --device D     auto, gpu or cpu
        --frames N     how many frames of an animation to show
        """
        try:
            show(shell, run_cell(cell, parse_request(line)))
        except CellError as error:
            print(f"%%cuda: {error}", file=sys.stderr)

    shell.register_magic_function(cuda, magic_kind="cell")
