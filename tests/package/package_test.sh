# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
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

test_slow_archive() {
    expect 0 cpack --config "$build/CPackConfig.cmake" -G TGZ -B .
    tar xf cuda-ladder-*.tar.gz
    moved_tree_works cuda-ladder-*/
    consumer_works "-DCMAKE_PREFIX_PATH=$PWD/moved here"
}

test_slow_debian_package() {
    needs dpkg-deb
    expect 0 cpack --config "$build/CPackConfig.cmake" -G DEB -B .
    [[ $(dpkg-deb --field ./*.deb Depends) == *libpng-dev* ]]
    dpkg-deb --extract ./*.deb unpacked
    moved_tree_works unpacked/usr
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
    needs git
    git -C "$root" rev-parse >/dev/null 2>&1 || skip "this is not a git checkout"
    git init -q -b main upstream
    git -C "$root" ls-files -z -co --exclude-standard | tar -C "$root" --null -T - -c | tar -C upstream -x
    git -C upstream add .
    git -C upstream -c user.name=test -c user.email=test@example.invalid commit -qm snapshot
    consumer_works "-DLADDER_URL=file://$PWD/upstream"
}
