"""Groups of files that cells save, to be built together. They last as long as the kernel."""

from __future__ import annotations

from pathlib import Path

from .errors import CellError

SHARED = "shared"
saved: dict[str, dict[str, str]] = {}


def save(group: str, name: str, cell: str) -> None:
    if Path(name).name != name or Path(name).suffix not in (".cu", ".cuh", ".h", ".hpp"):
        raise CellError(f"'{name}' is not accepted; give a name that ends in .cu or .h")
    saved.setdefault(group, {})[name] = cell


def delete(group: str) -> None:
    saved.pop(group, None)


def files_for(group: str | None) -> dict[str, str]:
    """The group's own, and the shared ones."""
    own = saved.get(group, {}) if group is not None else {}
    if group is not None and not any(name.endswith(".cu") for name in own):
        raise CellError(f"the group '{group}' has no .cu file. Run the cells that save it first.")
    return {**saved.get(SHARED, {}), **own}
