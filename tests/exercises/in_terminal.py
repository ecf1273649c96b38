"""Plays a learner at `ladder learn`, in the course that is the current folder."""

import os
import pty
import select
import subprocess
import termios
import time
from pathlib import Path

RIGHT_INDEX = "blockIdx.x * blockDim.x + threadIdx.x"
keyboard, terminal = pty.openpty()
usual = termios.tcgetattr(terminal)
learn = subprocess.Popen(
    ["setsid", "--ctty", "ladder", "learn"], stdin=terminal, stdout=terminal, stderr=terminal
)


def sees(*texts):
    shown = ""
    deadline = time.monotonic() + 60
    while not all(text in shown.split("\033[2J")[-1] for text in texts):
        assert time.monotonic() < deadline, f"{texts} are not in:\n{shown}"
        if select.select([keyboard], [], [], 1)[0]:
            shown += os.read(keyboard, 65536).decode()


def save_by_renaming(path, text):
    draft = path.with_name(path.name + "~")
    draft.write_text(text)
    draft.replace(path)


index = Path("vector_add/drills/index.cuh")
starter = index.read_text()
sees("0 of", "vector_add-index", "in place of FILL_IN")
os.write(keyboard, b"h")
sees("Hint 1 of 3")

save_by_renaming(index, starter.replace("FILL_IN", "threadIdx.x"))
sees("failed: ", "never written", "o open the drawing")

# A save during a check starts it again, so this text gets no verdict.
index.write_text(
    starter.replace("FILL_IN;", "0; while (((volatile int *)c)[0] != 7 || n) {}"),
)
sees("checking...")
save_by_renaming(index, starter.replace("FILL_IN", RIGHT_INDEX))
sees("1 of", "vector_add-index has passed", "vector_add-guard", "out of bounds")

os.write(keyboard, b"n")
sees("vector_add-blocks", "failed: ")
hint = subprocess.run(["ladder", "hint"], capture_output=True, text=True, check=True)
assert hint.stdout.startswith("vector_add-blocks"), hint.stdout
os.write(keyboard, b"b")
sees("vector_add-guard, number 2")
os.write(keyboard, b"b")
sees("vector_add-index, number 1", "passed")

os.write(keyboard, b"\x03")
assert learn.wait(60) == 130
assert termios.tcgetattr(terminal) == usual
assert RIGHT_INDEX in index.read_text()
