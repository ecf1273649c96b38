"""score.py PROFILE.json NAMES RECORD: lists the kernels whose profile is not Nsight Compute's."""

import json
import sys
from pathlib import Path
from typing import Any


def counts_of(kernel: dict[str, Any]) -> list[int]:
    memory, shared = kernel["global"], kernel["shared"].values()
    wasted = sum(way["wavefronts"] - way["ideal_wavefronts"] for way in shared)
    return [
        memory[way][count] for way in ("load", "store") for count in ("requests", "sectors")
    ] + [wasted]


def main(profile: str, names: str, record: str) -> None:
    kernels = json.loads(Path(profile).read_text())["kernels"]
    rows = [line.split() for line in Path(record).read_text().splitlines() if line[0] != "#"]
    launched = Path(names).read_text().replace(" ", "").split()
    if launched != [row[0] for row in rows] or len(kernels) != len(rows):
        sys.exit("the kernels are not those of the record")
    exact = 0
    for kernel, (name, *recorded) in zip(kernels, rows):
        wanted = [int(count) for count in recorded]
        exact += counts_of(kernel) == wanted
        if counts_of(kernel) != wanted:
            print(f"{name}: {counts_of(kernel)}, and Nsight Compute has {wanted}")
    print(f"{exact} of {len(rows)} exact")


main(*sys.argv[1:])
