#!/usr/bin/env python3
"""Draws the charts of docs/performance.md from the JSON that ./run bench writes.

python3 scripts/charts.py BENCH.json SWEEP.json SHAPES.json FOLDER
"""

import json
import math
import sys
from html import escape
from pathlib import Path
from typing import Any

Json = dict[str, Any]

OURS, STEP, PEER, INK, FAINT = "#2e7d32", "#9ccc9f", "#78909c", "#222", "#ddd"
PEERS = {"cub", "cublas", "memset", "copy"}


def text(x: float, y: float, words: str, anchor: str = "start", style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" {style}>{escape(words)}</text>'


def line(points: list[tuple[float, float]], colour: str, width: int = 1) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def svg(width: int, height: float, shapes: list[str]) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height:.0f}" '
            f'font-family="sans-serif" font-size="12" fill="{INK}">',
            f'<rect width="{width}" height="{height:.0f}" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def ladder(run: Json, left: int, top: int) -> tuple[list[str], int]:
    """One example's bars against its ceiling, and the y below them."""
    start, length, row = left + 90, 220, 17
    ceiling = "arithmetic" if run["bound"].startswith("Arithmetic") else "memory"
    shapes = [
        text(left, top, run["example"], style='font-weight="bold"'),
        text(start + length, top, f"{ceiling} ceiling", "end", f'fill="{PEER}"'),
    ]
    y = top + 6
    for result in run["results"]:
        if "share_of_ceiling" not in result or result["kernel"] == "tensor":
            continue
        name, share = result["kernel"], result["share_of_ceiling"]
        colour = OURS if name == "tuned" else PEER if name in PEERS else STEP
        shapes += [
            text(start - 6, y + 12, name, "end"),
            f'<rect x="{start}" y="{y + 2}" width="{max(1, min(share, 1.04) * length):.1f}" '
            f'height="{row - 4}" fill="{colour}"/>',
            text(start + length + 78, y + 12, f"{result['median_us']:,.0f} µs", "end"),
        ]
        y += row
    shapes.append(line([(start + length, top + 4), (start + length, y)], INK))
    return shapes, y + 26


def ladders(bench: Json) -> str:
    title = f"Each kernel's share of the ceiling, on an {bench['device']['name']}"
    shapes = [text(12, 22, title, style='font-size="15"')]
    bottoms = [52, 52]
    for run in bench["runs"]:
        if not run["options"] and run["bound"]:
            column = bottoms.index(min(bottoms))
            bars, bottoms[column] = ladder(run, 12 + 420 * column, bottoms[column])
            shapes += bars
    return svg(840, max(bottoms) - 14, shapes)


def sweep(bench: Json) -> str:
    curves = {
        "cpu-loop": (PEER, "one CPU core"),
        "pageable": ("#c62828", "GPU, pageable copies"),
        "overlapped": ("#ef8f00", "GPU, overlapped copies"),
        "tuned": (OURS, "GPU, kernel alone"),
    }
    powers = [math.log2(run["size"][0]) for run in bench["runs"]]

    def place(power: float, microseconds: float) -> tuple[float, float]:
        across = (power - powers[0]) / (powers[-1] - powers[0])
        return 70 + 560 * across, 330 - 42 * (math.log10(microseconds) + 1)

    title = f"vector_add's time against its size, on an {bench['device']['name']}"
    shapes = [text(12, 22, title, style='font-size="15"'), text(350, 372, "elements", "middle")]
    for decade, label in enumerate(
        ["0.1 µs", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms"]
    ):
        ends = [place(power, 10.0 ** (decade - 1)) for power in (powers[0], powers[-1])]
        shapes += [line(ends, FAINT), text(62, ends[0][1] + 4, label, "end")]
    shapes += [text(place(power, 1)[0], 352, f"2^{power:.0f}", "middle") for power in powers]
    for index, (kernel, (colour, label)) in enumerate(curves.items()):
        times = [
            result["median_us"]
            for run in bench["runs"]
            for result in run["results"]
            if result["kernel"] == kernel
        ]
        shapes.append(line([place(p, t) for p, t in zip(powers, times)], colour, 2))
        shapes.append(text(650, 90 + 22 * index, label, style=f'fill="{colour}"'))
    return svg(840, 385, shapes)


def by_shape(bench: Json) -> str:
    title = f"The speed of tuned over the vendor's, on an {bench['device']['name']}"
    shapes = [text(12, 22, title, style='font-size="15"')]
    lessons: dict[str, list[Json]] = {}
    for target in bench["targets"]:
        lessons.setdefault(target["name"].split()[0], []).append(target)
    bottoms = [52, 52]
    for lesson, targets in lessons.items():
        column = bottoms.index(min(bottoms))
        start, top, level = 132 + 420 * column, bottoms[column], 90
        shapes.append(text(start - 120, top, lesson, style='font-weight="bold"'))
        shapes.append(text(start + level, top, "level", "middle", f'fill="{PEER}"'))
        y = top + 6
        for target in (each for each in targets if each["measured"]):
            shapes += [
                text(start - 6, y + 12, target["name"].split()[1], "end"),
                f'<rect x="{start}" y="{y + 2}" width="{min(target["measured"], 2.7) * level:.1f}" '
                f'height="13" fill="{OURS}"/>',
                text(start + 275, y + 12, f"{target['measured']:.2f}", "end"),
            ]
            y += 17
        shapes.append(line([(start + level, top + 4), (start + level, y)], INK))
        bottoms[column] = y + 26
    return svg(840, max(bottoms) - 14, shapes)


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    *results, folder = map(Path, sys.argv[1:])
    charts = {"ladders.svg": ladders, "sweep.svg": sweep, "shapes.svg": by_shape}
    for result, (name, draw) in zip(results, charts.items()):
        (folder / name).write_text(draw(json.loads(result.read_text())), encoding="utf-8")


if __name__ == "__main__":
    main()
