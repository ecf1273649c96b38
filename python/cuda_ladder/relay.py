"""Runs `ladder`, and passes its output to the notebook as it comes."""

from __future__ import annotations

import codecs
import contextlib
import os
import selectors
import signal
import subprocess
import sys
from pathlib import Path

from .toolchain import ladder

MOST_SHOWN = 200_000  # characters of each stream. Many more would stall the browser


class Stream:
    def __init__(self, name: str, folder: Path, left_out: str) -> None:
        self.name = name
        self.folder = folder
        self.left_out = left_out
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.unfinished = ""
        self.room = MOST_SHOWN

    def relay(self, data: bytes) -> None:
        """Whole lines go at once. No data means the end."""
        if self.room <= 0:
            return
        text = self.unfinished + self.decoder.decode(data, final=not data)
        cut = text.rfind("\n") + 1 if data and len(text) < self.room else len(text)
        lines, self.unfinished = text[:cut].splitlines(keepends=True), text[cut:]
        text = "".join(line for line in lines if self.left_out not in line)
        text = text.replace(f"{self.folder}/", "")
        print(text[: self.room], end="", file=getattr(sys, self.name), flush=True)
        self.room -= len(text)
        if self.room <= 0:
            print(f"\n%%cuda: only {MOST_SHOWN:,} characters are shown", file=sys.stderr)


def run_ladder(words: list[str], folder: Path, left_out: str) -> int:
    """Returns the exit status. Interrupting the notebook's kernel stops the program.

    Lines that hold `left_out` are not shown, nor is the name of the cells' folder.
    """
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        ["ladder", *words],
        executable=ladder(),
        stdin=subprocess.DEVNULL,
        stdout=pipe,
        stderr=pipe,
        start_new_session=True,
    )
    with process, selectors.DefaultSelector() as selector:
        try:
            for name in ("stdout", "stderr"):
                selector.register(
                    getattr(process, name), selectors.EVENT_READ, Stream(name, folder, left_out)
                )
            while selector.get_map():
                for key, _ in selector.select():
                    data = os.read(key.fd, 1 << 16)
                    key.data.relay(data)
                    if not data:
                        selector.unregister(key.fileobj)
            return process.wait()
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
