# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The `ladder` command as it is once installed: outside the checkout, with a cache of its own.

export XDG_CACHE_HOME=$scratch/cache CUDACXX=none

test_every_command_has_help_that_names_what_was_typed() {
    local command count=0
    ln -s "$build/bin/ladder" my-ladder
    for command in $(ladder completion -- | grep -vxF "$(printf '%s\n' "${examples[@]}" "${further[@]}")") my.cu my.py; do
        expect 0 ./my-ladder "$command" --help
        prints '^Usage: \./my-ladder '
        never '(^| )(\./run|ladder) '
        count=$((count + 1))
    done
    within $count 12 99
    expect 0 run help grade
    prints '^Usage: \./run grade'
    expect 0 ladder --help
    within "$(wc -l <out)" 15 30
    never '\./run'
    expect 2 ladder juliet
    says "'juliet' is not an example"
    expect 2 ladder test
    says 'is for a checkout'
}

test_the_version_heads_the_changelog() {
    expect 0 ladder --version
    prints_only "ladder (CUDA Ladder) $(sed -n '/^## /{s///p;q}' "$root/CHANGELOG.md")"
}

test_a_lesson_runs_from_the_course_in_or_above_this_folder() {
    expect 2 ladder grade
    says 'ladder init course'
    expect 0 ladder init 'my course'
    [[ -f 'my course/.clangd' && -f 'my course/docs/primer.md' && ! -e 'my course/common' ]] || fail "it has: $(ls -A 'my course')"
    cp "$tests/exercises/answers/dist_array.cuh" 'my course/dist_array/exercise.cuh'
    (cd 'my course/docs' && expect 0 ladder dist_array --kernel mine --size 100)
    prints 'mine +passed'
    echo 'oops' >>'my course/dist_array/exercise.cuh'
    (cd 'my course' && expect 2 ladder dist_array --kernel mine)
    says '^dist_array/exercise.cuh:[0-9]+'
}

# An older release is played by changing a file, and its hash in the list to match.
as_given_before() {
    local other
    other=$(grep " $2\$" course/.ladder-init | cut -d' ' -f1)
    cp "course/$2" "course/$1"
    sed -i "s,^[0-9a-f]* $1\$,$other $1," course/.ladder-init
}

test_init_again_adds_and_updates_but_keeps_the_learners_work() {
    expect 0 ladder init course
    as_given_before julia/kernels.cuh ripple/kernels.cuh
    as_given_before julia/exercise.cuh ripple/exercise.cuh
    echo '// my answer' | tee -a course/julia/exercise.cuh >course/ripple/exercise.cuh
    echo 'Diagnostics: {}' >course/.clangd
    rm -r course/further/scan
    expect 0 ladder init course
    prints "$(find course/further/scan -type f | wc -l) files added, and 1 brought up to date"
    cmp course/julia/kernels.cuh "$root/julia/kernels.cuh"
    equal "$(tail -qn 1 course/{julia,ripple}/exercise.cuh course/.clangd | xargs)" '// my answer // my answer Diagnostics: {}'
    says 'kept your course/julia/exercise.cuh'
    never 'ripple/exercise'
    rm course/.ladder-init
    expect 0 ladder init course
    equal "$(<course/ripple/exercise.cuh)" '// my answer'
    expect 2 ladder init course/README.md
    expect 2 ladder init
}

test_a_cache_that_cannot_be_written_is_named() {
    touch cache
    expect 2 ladder "$root/docs/first.cu"
    says 'Set XDG_CACHE_HOME'
}

test_doctor_names_what_is_missing_and_its_package() {
    expect 0 ladder doctor
    prints 'compiler +/'
    prints 'toolkit +not used, because CUDACXX is none'
    mkdir bin
    CXX=none PATH=$PWD/bin expect 1 "$build/bin/ladder" doctor
    prints 'sudo apt install g\+\+ binutils .*bubblewrap'
    touch bin/dnf && chmod +x bin/dnf
    CXX=none PATH=$PWD/bin expect 1 "$build/bin/ladder" doctor
    prints 'sudo dnf install gcc-c\+\+'
}

test_doctor_sees_the_device_as_a_program_does() {
    export LD_LIBRARY_PATH=$build/tests/fake_driver FAKE_CAPABILITY=86 FAKE_CONTEXT=0
    equal "$(LADDER_DEVICE=auto ladder doctor --device)" gpu
    equal "$(LADDER_DEVICE=auto LADDER_SANITIZE=1 ladder doctor --device)" cpu
    expect 0 ladder doctor
    prints 'GPU +.*sm_86'
}

completed() {
    # shellcheck disable=SC2034 # the completion reads them
    local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _ladder "$1" "${*: -1}"
    echo "${COMPREPLY[*]}"
}

test_completion_in_bash() {
    eval "$(ladder completion bash)"
    touch grid.cu
    equal "$(completed ladder gr)" 'grade grid.cu'
    equal "$(completed ladder grade --ro)" --roster
    equal "$(completed ladder grid.cu --sa)" '--sanitize --sample-only'
    equal "$(completed ladder julia --device cp)" cpu
    equal "$(completed ladder grade dot_product-t)" dot_product-tree
}

test_completion_in_zsh() {
    needs zsh
    # shellcheck disable=SC2016 # zsh expands these
    expect 0 zsh -fc 'autoload compinit; compinit -uD; eval "$(ladder completion zsh)"
        compadd() { print -l -- "$@" }; _files() {}; words=(ladder grade --); CURRENT=3; $_comps[ladder]'
    prints '^--roster$'
}

test_timeit_runs_the_program_seven_times() {
    printf '#include <stdio.h>\nint main() { fputs("x", fopen("runs", "a")); }' >my.cu
    expect 0 ladder my.cu --timeit
    prints '^[0-9.]+ ms ± '
    equal "$(<runs)" xxxxxxx
}

test_exec_gives_any_command_our_cuda() {
    # shellcheck disable=SC2016 # the command expands it
    expect 0 ladder exec sh -c 'test -f "$CUDA_HOME/include/cuda.h" && nvcc "$0" -lnvidia-ml -o first && ./first' "$root/docs/first.cu"
    expect 7 ladder exec -- sh -c 'exit 7'
    expect 2 ladder exec absent
    says 'absent is not installed'
    needs python3
    echo 'print("mine too")' >sitecustomize.py
    PYTHONPATH=$PWD expect 0 ladder exec python3 -c pass
    prints_only 'mine too'
}
