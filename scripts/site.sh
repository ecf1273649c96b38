#!/usr/bin/env bash
# ./run site [FOLDER]: builds the lessons and the manual into pages that work offline.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$(readlink -m "${LADDER_BUILD_DIR:-$root/build}")
python=$build/site-python

if ! cmp -s "$root/site/requirements.txt" "$python/requirements.txt"; then
    echo "run: installing Sphinx in $python, which is done once" >&2
    python3 -m venv "$python"
    "$python/bin/pip" install --quiet --requirement "$root/site/requirements.txt"
    cp "$root/site/requirements.txt" "$python/"
fi
exec "$python/bin/python" "$root/site/build.py" "${1:-$build/site}"
