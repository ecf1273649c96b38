#!/usr/bin/env bash
# ./run grade: tells the grader where the lessons and the compilers are.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

for argument; do
    [[ $argument == -h || $argument == --help ]] || continue
    cat <<END
Usage: ./run grade [EXAMPLE... | --assignment DIR] [options]

  --answers DIR      one learner's answers, in place of the checkout's or the assignment's own
  --class DIR        a folder for each student; or the zip or folder from Canvas, Moodle or GitHub
  --roster FILE      the class's list, as CSV, so that those who handed in nothing get a row
  --student ID       only this one of the class, in full
  --canvas FILE, --moodle FILE
                     writes the marks for that gradebook to import
  --feedback DIR     writes a page for each student
  --json             prints the marks as JSON
  --csv FILE, --junit FILE, --gradescope FILE
                     also writes them there; with {student} in the name, a file for each student
  --seed N           repeats a marking, and with --trial N only that trial
  --timeout SECONDS  for each run (20)
  --memory MB        for each run (2048)
  --no-isolation     does without bubblewrap

Exit status: 0 all passed, 1 some did not, 2 the marking could not be done. See docs/teaching.md.
END
    exit
done

: "${CUDACXX:=$(cache_value LADDER_NVCC)}" "${CXX:=$(cache_value CMAKE_CXX_COMPILER)}"
export CUDACXX CXX
exec "$build/bin/ladder-grade" --checkout "$root" --unfinished "$build/unfinished-marks" \
    --lessons "${examples[*]}" --further "${further[*]/#/further/}" "$@"
