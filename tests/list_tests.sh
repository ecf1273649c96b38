#!/usr/bin/env bash
# list_tests.sh FILE: the names of a suite's tests. Bash reads the file, so its layout is free.
set -euo pipefail

# As a function's body the file is parsed and not run, and `declare` prints it in one layout.
eval "suite() { $(<"$1")"$'\n}'
declare -f suite | sed -nE 's/^ *(function )?((test|each|further)_[^ ]+) \(\) *$/\2/p' | grep . ||
    { echo "$1 has no tests" >&2 && exit 1; }
