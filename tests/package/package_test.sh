# shellcheck shell=bash disable=SC2154,SC2030,SC2031 # harness.sh sets the variables
# The project as others get it: installed from a package, or fetched by CMake.

consumer_works() {
    expect 0 cmake -S "$tests/package/consumer" -B consumer -DCMAKE_CUDA_ARCHITECTURES=80 "$@"
    expect 0 cmake --build consumer --parallel 2
    LADDER_SANITIZE=1 expect 0 consumer/answer
    prints_only 42
    equal "$(picture size answer.png)" 3x2
    expect 1 consumer/handled
    says 'handled.c:4: error: invalid device symbol'
}

moved_tree_works() {
    mv "$1" 'moved here'
    local prefix="$PWD/moved here"
    for example in "${examples[@]}"; do
        expect 0 "$prefix/bin/$example" --size 33 --json
    done
    expect 0 "$prefix/bin/ladder-cc" -v -arch=sm_80 "$tests/package/consumer/answer.cu" -DANSWER=7 -o program
    ! grep -qF "$build/" err || fail "the installed ladder-cc uses the build folder"
    expect 0 ./program
    prints_only 7
}

# The README's lines, with the `ladder` that is first on PATH. Nothing may write in its installation.
a_class_can_use_it() (
    local installation=$1
    mkdir elsewhere && cd elsewhere || exit
    local -x XDG_CACHE_HOME=$scratch/cache CUDACXX=none
    touch before
    expect 0 ladder
    prints 'All 7 examples agree'
    equal "$(picture size "$XDG_CACHE_HOME"/cuda-ladder/*/pictures/julia.png)" 1000x1000
    expect 0 ladder init course
    cd course || exit
    expect 1 ladder learn
    prints 'Edit: vector_add/drills/'
    expect 0 ladder hint
    expect 1 ladder julia --kernel mine
    cp "$tests/exercises/answers/julia.cuh" julia/exercise.cuh
    expect 0 ladder julia --kernel mine --size 64
    expect 0 ladder docs/first.cu --profile
    says 'by estimate'
    expect 0 ladder assignment new week1
    never '\./run'
    mkdir -p handed-in/{ada,bob}
    cp week1/model.cu handed-in/ada/saxpy.cu
    cp week1/starter.cu handed-in/bob/saxpy.cu
    python3 -m zipfile -c handed-in.zip handed-in/*
    expect 1 ladder grade --assignment week1 --class handed-in.zip --csv marks.csv
    grep -q '^"ada".*passed' marks.csv || fail "ada has not passed"
    # shellcheck disable=SC2016 # make expands these
    printf 'first: docs/first.cu\n\tnvcc "-I$(CUDA_PATH)/include" -c $< && g++ first.o -lcudart -o $@\n' >Makefile
    expect 0 ladder make
    expect 0 ./first
    equal "$(find "$installation" -newer ../before -type f ! -name '*.pyc')" ''
)

# For what is slow to build, and so is tried only once.
the_rest_works() (
    export XDG_CACHE_HOME=$scratch/cache CUDACXX=none
    expect 2 ladder gpt2 --prompt Hello --model nowhere
    never 'Jansson|did not build|link failed'
    says nowhere
    mkdir project
    printf 'cmake_minimum_required(VERSION 3.22)\nproject(p CXX CUDA)\nadd_executable(p "%s")\n' "$tests/programs/picture.cu" >project/CMakeLists.txt
    expect 0 ladder cmake -S project -B project/built
    expect 0 cmake --build project/built
    echo 'import cuda_ladder.toolchain as t; print(t.ladder())' >script.py
    expect 0 ladder script.py
    prints '/bin/ladder$'
)

pip_installs() {
    python3 -m venv --without-pip environment
    expect 0 python3 -m pip install --no-build-isolation --no-index --prefix environment "$@"
    # The scripts must start the environment's Python, as they do when its own pip installs them.
    sed -i "1s,.*,#!$PWD/environment/bin/python," environment/bin/ladder{,-cc}
    PATH=$PWD/environment/bin:$PATH
}

needs_wheel_tools() {
    needs python3
    python3 -c 'import auditwheel, pip, scikit_build_core' 2>/dev/null || skip "Python lacks scikit-build-core or auditwheel"
}

test_slow_wheel() {
    needs_wheel_tools
    expect 0 python3 -m pip wheel --no-build-isolation --no-index "$root" -w built
    expect 0 python3 -m auditwheel repair built/*.whl -w portable
    pip_installs portable/*.whl
    a_class_can_use_it "$PWD/environment"
    the_rest_works
    # Of the machine's libraries, a lesson and the grader may need only the compiler's own and zlib.
    ldd cache/cuda-ladder/*/lessons-*/{julia,gpt2} environment/lib/*/site-packages/cuda_ladder/prefix/bin/* >libraries
    grep -q "libpng.* => $PWD/environment" libraries || fail "libpng is not the wheel's"
    equal "$(grep '=>' libraries | grep -vE "=> $PWD/environment|lib(c|m|z|gomp|omp|gcc_s|stdc\+\+)\.so")" ''
    for library in environment/lib/*/site-packages/{cuda_ladder.libs,cuda_ladder/prefix/lib/bundled}/*; do
        library=${library##*/}
        grep -hA200 "^==== ${library%%[-.]*}[-.]" environment/lib/*/site-packages/*.dist-info/licenses/* >notice || true
        grep -qi copyright notice || fail "the wheel has no licence notice for $library"
    done
}

# All of the working tree, as a repository in ./upstream.
make_upstream() {
    needs git
    git -C "$root" rev-parse >/dev/null 2>&1 || skip "this is not a git checkout"
    git init -q -b main upstream
    git -C "$root" ls-files -z -co --exclude-standard | tar -C "$root" --null -T - -c | tar -C upstream -x
    git -C upstream add .
    git -C upstream -c user.name=test -c user.email=test@example.invalid commit -qm snapshot
}

test_slow_git_url() {
    needs_wheel_tools
    make_upstream
    pip_installs "git+file://$PWD/upstream"
    rm -rf upstream
    a_class_can_use_it "$PWD/environment"
}

test_slow_archive() {
    expect 0 cpack --config "$build/CPackConfig.cmake" -G TGZ -B .
    tar xf cuda-ladder-*.tar.gz
    moved_tree_works cuda-ladder-*/
    consumer_works "-DCMAKE_PREFIX_PATH=$PWD/moved here"
    PATH="$PWD/moved here/bin:$PATH" a_class_can_use_it "$PWD/moved here"
}

test_slow_debian_package() {
    needs dpkg-deb
    expect 0 cpack --config "$build/CPackConfig.cmake" -G DEB -B .
    expect 0 dpkg-deb --field ./*.deb Depends
    for package in 'g\+\+' binutils libpng libarchive libjansson libpcre2; do prints "$package"; done
    never '[a-z0-9]-dev'
    dpkg-deb --extract ./*.deb unpacked
    moved_tree_works unpacked/usr
    expect 0 'moved here/bin/ladder' init course
}

test_slow_nvcc_behind_a_script() {
    needs_nvcc
    mkdir bin
    printf '#!/bin/sh\nexec "%s" "$@"\n' "$CUDACXX" >bin/nvcc
    chmod +x bin/nvcc
    export CUDACXX=$PWD/bin/nvcc
    compile gpu "$root/docs/first.cu"
    expect 0 cmake -S "$root" -B configured -DLADDER_EXAMPLES=OFF
    prints "Using $CUDACXX"
}

test_slow_pkg_config() {
    needs_nvcc
    needs pkg-config
    expect 0 cmake --install "$build" --prefix first
    mv first second
    read -r -a flags < <(PKG_CONFIG_PATH=$PWD/second/lib/pkgconfig pkg-config --cflags --libs cuda-ladder)
    expect 0 "$CUDACXX" "$tests/programs/devices.cu" "${flags[@]}" -o devices
    expect 0 "$CUDACXX" "$tests/programs/picture.cu" "${flags[@]}" -o plain
    CUDA_VISIBLE_DEVICES='' expect 1 ./plain
    says 'There is no usable GPU: '
}

test_slow_fetch_content() {
    make_upstream
    consumer_works "-DLADDER_URL=file://$PWD/upstream"
}
