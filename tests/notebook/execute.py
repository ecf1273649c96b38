"""execute.py NOTEBOOK FOLDER: runs it in a real Jupyter kernel, and saves each cell's output there.

Cell N's go to N.stdout, N.stderr, N.png and N.html, counting the cells of code from 1.
"""

import base64
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

path, folder = map(Path, sys.argv[1:])
notebook = nbformat.read(path, as_version=4)
nbformat.validate(notebook)
NotebookClient(notebook, timeout=250, resources={"metadata": {"path": path.parent}}).execute()

for number, cell in enumerate((c for c in notebook.cells if c.cell_type == "code"), 1):
    for name in ("stdout", "stderr"):
        text = "".join(output.text for output in cell.outputs if output.get("name") == name)
        (folder / f"{number}.{name}").write_text(text, encoding="utf-8")
    for data in (output.data for output in cell.outputs if "data" in output):
        if "image/png" in data:
            (folder / f"{number}.png").write_bytes(base64.b64decode(data["image/png"]))
        if "text/html" in data:
            (folder / f"{number}.html").write_text(data["text/html"], encoding="utf-8")
