"""accuracy.py TIMES ESTIMATES [PLOT.svg]: scores the estimates of kernels that were set aside.

Each file has lines of a job, a way to do it, and microseconds. It prints the figures for a row of
docs/profile.md's table, and fails if they are poor.
"""

import itertools
import math
import statistics
import sys
from pathlib import Path

LEFT, TOP, SIDE, DECADES = 60, 15, 360, 5


def times_in(path):
    rows = (line.split() for line in Path(path).read_text().splitlines())
    return {(job, way): float(us) for job, way, us in rows}


def error(a, b):
    return max(a / b, b / a)


def plot(measured, estimated):
    def x(us):
        return LEFT + SIDE * math.log10(us) / DECADES

    def y(us):
        return TOP + SIDE - SIDE * math.log10(us) / DECADES

    def line(x1, y1, x2, y2, colour):
        return f'<path d="M{x(x1):.0f} {y(y1):.0f}L{x(x2):.0f} {y(y2):.0f}" stroke="{colour}"/>'

    def text(at_x, at_y, words, more=""):
        return f'<text x="{at_x:.0f}" y="{at_y:.0f}" {more}>{words}</text>'

    most = 10**DECADES
    parts = ['<rect width="450" height="420" fill="white"/>']
    for power, label in enumerate(["1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms"]):
        us = 10**power
        parts += [line(us, 1, us, most, "#dde"), line(1, us, most, us, "#dde")]
        parts += [text(x(us), y(1) + 16, label), text(LEFT - 24, y(us) + 4, label)]
    parts += [line(1, 1, most, most, "#234")]
    parts += [line(2, 1, most, most / 2, "#c98"), line(1, 2, most / 2, most, "#c98")]
    parts += [text(LEFT + SIDE / 2, y(1) + 36, "measured"), text(LEFT + 38, TOP + 18, "estimated")]
    for key, us in measured.items():
        parts.append(f'<circle cx="{x(us):.0f}" cy="{y(estimated[key]):.0f}" r="3.5" fill="#36a"/>')
    style = 'font-family="sans-serif" font-size="12" text-anchor="middle"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="450" height="420" {style}>'
    return "\n".join([head, *parts, "</svg>\n"])


measured, estimated = times_in(sys.argv[1]), times_in(sys.argv[2])
errors = [error(us, estimated[key]) for key, us in measured.items()]
in_order = [
    (measured[a] < measured[b]) == (estimated[a] < estimated[b])
    for a, b in itertools.combinations(measured, 2)
    if a[0] == b[0] and error(measured[a], measured[b]) >= 1.5
]
median, close = statistics.median(errors), sum(each <= 2 for each in errors)
print(
    f"| {median:.2f}× | {close} of {len(errors)}",
    f"| {sum(in_order)} of {len(in_order)} | {max(errors):.1f}× |",
)
if len(sys.argv) > 3:
    Path(sys.argv[3]).write_text(plot(measured, estimated), encoding="utf-8")
sys.exit(median > 1.3 or close < 0.85 * len(errors) or sum(in_order) < 0.9 * len(in_order))
