#!/usr/bin/env bash
# ./run pictures [FOLDER [html]]: draws again each picture that a page shows, from a real run. With
# `html`, it makes the page that steps through that run instead. A comment before the picture gives
# the run:
#
#   <!-- ladder transpose --kernel naive --size 32 '--draw=naive.svg#warp=0' -->
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$(readlink -m "${LADDER_BUILD_DIR:-$root/build}")
top=$(readlink -m "${1:-$root}")
export LADDER_DEVICE=cpu LADDER_THREADS=1 CUDACXX=none

cd "$root"
grep -rH --include='*.md' --exclude-dir='build*' '^<!-- ladder .*--draw=' . | while IFS=: read -r page comment; do
    comment=${comment#'<!-- ladder '}
    mapfile -t words < <(xargs printf '%s\n' <<<"${comment%' -->'}")
    picture=$top/${page%/*}/${words[-1]#--draw=}
    [[ ${2:-} != html ]] || picture=${picture%.svg*}.html
    mkdir -p "$(dirname "${picture%%#*}")"
    rm -f "${picture%%#*}"
    # A pitfall's run fails, and still draws.
    messages=$("$build/bin/ladder" --checkout "${words[@]::${#words[@]}-1}" "--draw=$picture" 2>&1 </dev/null) || true
    if [[ ! -s ${picture%%#*} ]] || grep -q 'No line that is drawn\|not among those' "${picture%%#*}"; then
        printf '%s: this draws nothing: %s\n%s\n' "$page" "$comment" "$messages" >&2
        exit 1
    fi
done
