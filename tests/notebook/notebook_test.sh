# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The starter notebook sets itself up, and %%cuda cells work, in a real Jupyter kernel.

# pip installs in this test's folder, and fetches nothing.
use_jupyter() {
    needs python3
    python3 -c 'import ipykernel, nbclient, pip, scikit_build_core' 2>/dev/null || skip "Python lacks scikit-build-core, ipykernel or nbclient"
    mkdir packages
    export PIP_TARGET=$PWD/packages PYTHONPATH=$PWD/packages PIP_NO_BUILD_ISOLATION=0 PIP_NO_DEPS=1 PIP_NO_INDEX=1
    export XDG_CACHE_HOME=$PWD/cache IPYTHONDIR=$PWD/ipython CUDAARCHS=80 LC_ALL=C.UTF-8
    unset LADDER_DEVICE
}

execute() { expect 0 python3 "$tests/notebook/execute.py" "$1" "$PWD"; }
holds() { grep -qE -- "$2" "$1" || fail "$1 lacks $2, and has: $(head -c 2000 "$1")"; }

# As on Colab: the notebook is alone, and is given a git URL.
test_slow_the_starter_from_a_git_url() {
    use_jupyter
    needs git
    mkdir project alone
    cp -r "$root"/{CMakeLists.txt,LICENSE,README.md,CHANGELOG.md,pyproject.toml,common,toolchain,python,docs,assignments,further} "${examples[@]/#/$root/}" project/
    git -C project init -q
    git -C project add .
    git -C project -c user.name=test -c user.email=test@example.invalid commit -qm test
    sed 's,git_url = \\"\\",git_url = \\"file://'"$PWD"'/project\\",' "$root/docs/start.ipynb" >alone/start.ipynb
    execute alone/start.ipynb
    equal "$(<2.stdout)" '1 4 9 16 25'
    holds 3.stderr '^cell.cu:6: error: out of bounds'
    equal "$(picture size 4.png)" 256x256
    equal "$(picture count 4.png 17 3 160)" 1
    equal "$(picture frames 5.png)" 16
    holds 6.html 'stride of 512 bytes'
    holds 6.html 'matrix\[row \* SIDE \+ column\]'
    equal "$(<6.stderr)" ''
}

test_slow_cells_from_the_checkout() {
    use_jupyter
    export LADDER_PREFIX=$build PYTHONPATH=$root/python # the test above installs the package
    cp "$tests/exercises/answers/vector_add.cuh" .
    echo 'int twice(int n) { return 2 * n; }' >twice.cu
    echo 'enum { SEVEN = 7 };' >seven.h
    python3 - <<'END'
import nbformat
cells = ["%load_ext cuda_ladder",
    '%%cuda twice.cu -DFACTOR=3 --device cpu -- "a b"\n#include <stdio.h>\n#include "seven.h"\nint twice(int);\n'
    'int main(int, char **argv) { printf("%d %s\\xff", twice(SEVEN * FACTOR), argv[1]); return 5; }',
    "%%cuda\nint main() {\n  typo;\n}",
    "%%cuda --frames\nint main() {}",
    '%%cuda\n#include <stdio.h>\nint main() { for (int i = 0; i < 999999; i++) puts("flood"); }',
    "import os, signal, threading\nthreading.Timer(15, os.kill, (os.getpid(), signal.SIGINT)).start()\n"
    "try:\n  get_ipython().run_cell_magic('cuda', '--nvcc none', '#include <stdio.h>\\n#include <unistd.h>\\n"
    "int main() { dprintf(1, \"%d\\\\n\", getpid()); pause(); }')\nexcept KeyboardInterrupt:\n  pass",
    "from nvcc4jupyter import set_defaults\nset_defaults(compiler_args='--optimize 3 -DBASE=40 --nvcc none')",
    '%%cuda_group_save -n "base.h" -g "shared"\n#include <cstdio>\nint base();',
    '%%cuda_group_save --name base.cu --group sums\n#include <base.h>\nint base() { return BASE; }',
    '%%cuda_group_save -g sums -n main.cu\n#include "base.h"\n__global__ void k(int n) { printf("%d", n + 2); }\n'
    "int main() { k<<<1, 1>>>(base()); cudaDeviceSynchronize(); }",
    '%cuda_group_run -g "sums" -p -l ncu -a "--section SpeedOfLight"',
    '%cuda_group_run --group=sums -t -c "-DBASE=1 --gpu-architecture sm_75 --nvcc none"',
    "%cuda_group_delete -g sums\n%cuda_group_run -g sums",
    "%%cuda_grade vector_add --trial 1\n" + open("vector_add.cuh").read(),
    "%%cuda_grade --assignment first_program\nvoid saxpy(int, float, const float *, float *) {\n  typo;\n}",
    "shell = get_ipython()\nshell.set_next_input = print\n%cuda_exercise julia",
    "%%cuda --draw --nvcc none\n__device__ int seen[2];\n__global__ void k() { seen[threadIdx.x] = 1; }\nint main() { k<<<1, 2>>>(); }"]
nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells]), "cells.ipynb")
END
    execute cells.ipynb
    equal "$(<2.stdout)" $'42 a b\xEF\xBF\xBD'
    holds 2.stderr 'ended with status 5'
    holds 3.stderr 'cell.cu[:(]3'
    holds 4.stderr 'frames needs a value'
    holds 5.stderr 'only 200,000 characters'
    holds 6.stdout '^[0-9]+$'
    equal "$(<11.stdout)" 42
    holds 11.html 'by estimate'
    holds 12.stdout '^[0-9.]+ ms ± .* 7 runs'
    holds 13.stderr "'sums' has no .cu file"
    holds 14.stdout 'vector_add +passed'
    holds 15.stdout 'does not compile: saxpy.cu:3'
    holds 16.stdout '^%%cuda_grade julia'
    holds 16.stdout 'Your kernel here'
    holds 17.html '^<iframe sandbox=.*srcdoc='
    holds 17.html 'seen\[threadIdx.x\] = 1'
    [[ ! -d /proc/$(<6.stdout) ]] || fail "an interrupted program still runs"
}
