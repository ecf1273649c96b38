#!/usr/bin/env bash
# record.sh > nsight.txt: what Nsight Compute counts for each kernel of kernels.cu. It needs a GPU.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/common.sh
. "$here/../common.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

metrics=(l1tex__t_{requests,sectors}_pipe_lsu_mem_global_op_ld.sum l1tex__t_{requests,sectors}_pipe_lsu_mem_global_op_st.sum
    memory_l1_wavefronts_shared memory_l1_wavefronts_shared_ideal)
"$build/bin/ladder-cc" --builds gpu "${1:-$here/kernels.cu}" -o "$work/kernels"
LADDER_DEVICE=gpu "$work/kernels" | tr -d ' ' >"$work/names"
LADDER_DEVICE=gpu ncu --clock-control none --csv --print-units base --log-file "$work/counts" \
    --metrics "$(IFS=, && echo "${metrics[*]}")" "$work/kernels" >/dev/null

echo "# $(nvidia-smi --query-gpu=name --format=csv,noheader | head -n 1), nvcc $(nvcc --version | grep -oE 'V[0-9.]+')"
echo "# kernel, load requests and sectors, store requests and sectors, wasted wavefronts"
awk -F'","' -v metrics="${metrics[*]}" '
    NR == FNR { names[launches++] = $0; next }
    /^"[0-9]/ { value = $NF; gsub(/[",]/, "", value); counts[substr($1, 2), $(NF - 2)] = value }
    END {
        split(metrics, m, " ")
        for (i = 0; i < launches; i++)
            print names[i], counts[i, m[1]] + 0, counts[i, m[2]] + 0, counts[i, m[3]] + 0, counts[i, m[4]] + 0, counts[i, m[5]] - counts[i, m[6]]
    }' "$work/names" "$work/counts"
