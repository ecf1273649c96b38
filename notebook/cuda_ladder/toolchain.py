"""Builds ladder-cc and the emulator from the source that the package carries, once."""

from __future__ import annotations

import fcntl
import functools
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from .errors import CellError

PARALLEL = f"--parallel={os.cpu_count() or 1}"
NEEDED = (
    "On Debian or Ubuntu: apt install cmake make g++ libpng-dev\n"
    "On Fedora: dnf install cmake make gcc-c++ libpng-devel\n"
    "On Arch: pacman -S cmake make gcc libpng"
)


def source_folder() -> Path:
    package = Path(__file__).resolve().parent
    return package / "source" if (package / "source").is_dir() else package.parents[1]


def build_folder(source: Path) -> Path:
    """Another version of the source, or another compiler, gets another folder."""
    tools = [os.environ.get("CUDACXX"), os.environ.get("CXX"), shutil.which("nvcc")]
    digest = hashlib.sha256(repr((source, tools)).encode())
    for path in sorted([*source.glob("common/**/*.*"), *source.glob("toolchain/**/*.*")]):
        digest.update(path.read_bytes())
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "cuda-ladder" / digest.hexdigest()[:16]


def run_cmake(*arguments: str) -> None:
    result = subprocess.run(["cmake", *arguments], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise CellError(f"the emulator was not built.\n{result.stderr[-4000:]}\n{NEEDED}")


def build(source: Path, folder: Path) -> None:
    if not shutil.which("cmake"):
        raise CellError(f"the emulator needs CMake. {NEEDED}")
    print("Building the emulator. That is done once, and takes under a minute.", file=sys.stderr)
    (folder / "CMakeCache.txt").unlink(missing_ok=True)  # of a try that failed
    without = [f"-DLADDER_{part}=OFF" for part in ("EXAMPLES", "TESTS", "WINDOW")]
    run_cmake("-S", str(source), "-B", str(folder), *without)
    run_cmake("--build", str(folder), PARALLEL, "--target=ladder-cc")
    (folder / "built").touch()


@functools.cache
def prefix() -> Path:
    """The folder that holds bin/ and lib/. `./run` names its own build."""
    if os.environ.get("LADDER_PREFIX"):
        return Path(os.environ["LADDER_PREFIX"]).resolve()
    source = source_folder()
    folder = build_folder(source)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # several notebooks may start together
            if not (folder / "built").exists():
                build(source, folder)
    except OSError as error:
        raise CellError(f"cannot build in {folder}: {error}. Set XDG_CACHE_HOME.") from None
    return folder


def ladder_cc() -> Path:
    return prefix() / "bin" / "ladder-cc"


@functools.cache
def grader_prefix() -> Path:
    """The grader is built only for those who mark."""
    with (prefix() / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        run_cmake("--build", str(prefix()), PARALLEL, "--target=ladder-grade")
    return prefix()
