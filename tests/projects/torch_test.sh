# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# PyTorch's extensions, with the real PyTorch. PYTHON names a Python that has it.

use_torch() {
    export PYTHON=${PYTHON:-python3} TORCH_EXTENSIONS_DIR=$PWD/extensions XDG_CACHE_HOME=$PWD/cache
    "$PYTHON" -c 'import torch' 2>/dev/null || skip "$PYTHON has no PyTorch"
}

script() { expect "$1" run "$tests/projects/extension/script.py" "${@:2}"; }
marked() { place_of "$tests/projects/extension/kernels.cu" "// $1"; }

test_slow_load_and_its_mistakes() {
    use_torch
    script 0 right
    prints 'CPU emulator'
    never 'warning|error|note'
    says 'building .* for the emulator'
    compgen -G 'cache/cuda-ladder/*/headers/*.gch' >/dev/null || fail "PyTorch's headers were not kept"
    touch built
    script 0 right --sanitize
    script 0 right --profile
    says '^Kernel squares<double>: 1 launch'
    says "$(marked 'the collision'): .*atomics that collide"
    script 0 right --draw=run.json
    grep -q '"kernel": "squares"' run.json || fail "the extension's kernel is not drawn"
    script 1 overrun --sanitize
    says "$(marked 'the overrun'): error: out of bounds"
    script 0 race
    says "$(marked 'the race'): warning: race in global memory"
    script 1 bad_launch
    says 'CUDA error: invalid argument'
    script 1 cpu_checked
    says 'RuntimeError: in must be a CUDA tensor'
    script 1 cpu_unchecked
    says 'kernels.cu:[0-9]+: error: host pointer in a kernel'
    script 0 wrong_stream
    says "$(marked 'the launch'): warning: launch on the wrong stream"
    says "called at .*$(place_of "$tests/projects/extension/script.py" '"wrong_stream"')"
    script 0 view
    says "$(marked 'the launch'): note: a tensor that is not contiguous"
    script 1 mixed
    says 'same device'
    equal "$(find extensions -name '*.o' -newer built)" ''
}

# Part of another test, so that they share the backend, which is slow to build.
as_a_whole_project() {
    expect 0 run exec "$PYTHON" "$tests/projects/extension/project.py" build_ext --inplace
    expect 0 run "$tests/projects/extension/project.py"
    prints_only '7.0 2.0 14.0'
    says 'runs eagerly'
}

test_slow_load_inline_after_one_import() {
    use_torch
    local as_a_notebook=(env "LADDER_PREFIX=$build" "PYTHONPATH=$root/python" "$PYTHON" -c
        "import cuda_ladder.torch, runpy; runpy.run_path('$tests/projects/extension/script.py')" inline)
    expect 0 "${as_a_notebook[@]}"
    prints_only "tensor([7, 7, 7], device='cuda:0', dtype=torch.int32)"
    touch built
    expect 0 "${as_a_notebook[@]}"
    equal "$(find extensions -name '*.o' -newer built)" ''
    expect 0 "${as_a_notebook[@]::5}" 'import sys; sys.stdout = None; import cuda_ladder.torch'
    as_a_whole_project
}

test_libraries_that_need_a_gpu_say_so() {
    needs python3
    mkdir -p triton/backends/nvidia
    touch cupy.py
    echo 'class CudaDriver: pass' >triton/backends/nvidia/driver.py
    expect 1 run exec python3 -c 'import cupy'
    says 'ImportError: cupy needs a real GPU'
    expect 1 run exec python3 -c 'from triton.backends.nvidia.driver import CudaDriver; print("imported"); CudaDriver()'
    prints_only imported
    says 'RuntimeError: Triton needs a real GPU'
}

test_gpu_it_steps_aside() {
    needs_gpu
    use_torch
    unset LADDER_DEVICE
    script 0 right
    prints NVIDIA
    never emulator
}
