"""lessons.py BENCH PROFILE...: fails unless the profiles rank steps as the benchmark's GPU did."""

import itertools
import json
import sys
from pathlib import Path

runs = json.loads(Path(sys.argv[1]).read_text())["runs"]
for path in map(Path, sys.argv[2:]):
    run = next(run for run in runs if run["example"] == path.stem)
    measured = {row["kernel"]: row["median_us"] for row in run["results"]}
    steps = json.loads(path.read_text())["steps"]
    estimated = {step["name"]: step["estimate"]["us"] for step in steps}
    pairs = [
        (a, b) for a, b in itertools.permutations(estimated, 2) if measured[a] > 1.4 * measured[b]
    ]
    assert pairs, path
    for slower, faster in pairs:
        assert estimated[slower] > estimated[faster], (path.stem, slower, faster)
