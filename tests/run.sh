#!/usr/bin/env bash
# ./run test: the quick tests, or those that ctest's options choose.
set -euo pipefail
# shellcheck source=tests/common.sh
. "$(dirname "$0")/common.sh"

left_out='slow|huge'
for argument; do
    [[ $argument == -[LR]* ]] && left_out=''
done
if [[ -n $left_out ]] && ! has_gpu; then
    say "there is no usable GPU, so the kernels are tested on the emulator alone"
    left_out+='|gpu'
fi
exec ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure ${left_out:+-LE "$left_out"} "$@"
