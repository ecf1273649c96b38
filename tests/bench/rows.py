"""Prints a lesson's --bench --json as the rows of a table."""

import json
import sys

LAYOUT = "  {:14}{:8}{:>12}{:>8}{:>10}{:>16}{:>12}"


def cell(result, key, form):
    return form.format(result[key]) if key in result else ""


report = json.load(sys.stdin)
print(LAYOUT.format("kernel", "result", "time (us)", "spread", "speed-up", "rate", "of ceiling"))
first_with_copies = next((each for each in report["results"] if "size" in each), None)
for result in report["results"]:
    if result is first_with_copies:
        print("  the whole job, with its copies:")
    rate = cell(result, "gb_per_s", "{:.0f} GB/s") + cell(result, "gflop_per_s", "{:.0f} GFLOP/s")
    cells = [
        cell(result, "median_us", "{:.1f}"),
        cell(result, "spread", "{:.1%}"),
        cell(result, "speedup", "{:.2f}x"),
        rate,
        cell(result, "share_of_ceiling", "{:.1%}"),
    ]
    print(LAYOUT.format(result["kernel"], result["status"], *cells))
if report.get("bound"):
    print(" ", report["bound"])
