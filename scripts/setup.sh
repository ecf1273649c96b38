# shellcheck shell=bash disable=SC2154 # ./run sets root and build
# Finds the packages that are missing, installs them if it may, and builds.

may_install=true
for_tests=false
for_marking=false
for_prompts=false

say() { printf 'run: %s\n' "$*" >&2; }

refuse() {
    say "$@"
    exit 2
}

has() { command -v "$1" >/dev/null; }

# Looks where CMake will: in the compiler's folders, and under the prefixes that it is told of.
has_header() {
    local compiler=${CC:-cc} prefix prefixes
    IFS=: read -r -a prefixes <<<"${CMAKE_PREFIX_PATH:-}"
    for prefix in "${prefixes[@]}"; do
        [[ -f $prefix/include/$1 ]] && return
    done
    has "$compiler" || compiler=cc
    has "$compiler" || compiler=clang
    "$compiler" -E -x c - <<<"#if !__has_include(<$1>)"$'\n#error\n#endif' >/dev/null 2>&1
}

find_missing_packages() {
    required=() optional=()
    has cmake || required+=(cmake)
    has "${CXX:-c++}" || has clang++ || required+=(g++)
    has make || has ninja || required+=(make)
    has objcopy || required+=(binutils)
    has_header png.h || required+=(libpng-dev)
    has_header GL/freeglut.h || optional+=(freeglut3-dev)
    has_header GL/glu.h || optional+=(libglu1-mesa-dev)
    if $for_tests || $for_marking; then
        has bwrap || optional+=(bubblewrap)
        has_header archive.h || optional+=(libarchive-dev)
    fi
    if $for_tests || $for_prompts; then
        has_header jansson.h || optional+=(libjansson-dev)
        has_header pcre2.h || optional+=(libpcre2-dev)
        has curl || optional+=(curl)
    fi
    if $for_tests; then
        has_header cmocka.h || optional+=(libcmocka-dev)
        has Xvfb || optional+=(xvfb libgl1-mesa-dri)
        has xdotool || optional+=(xdotool)
        has python3 || optional+=(python3)
        has pkg-config || optional+=(pkg-config)
        has script || optional+=(bsdutils)
    fi
}

# The command that installs these Debian packages, under this system's names for them.
install_command() {
    local column=0 command='apt install' name names
    ! has dnf || column=1 command='dnf install'
    ! has pacman || column=2 command='pacman -S'
    local -A others=([g++]='gcc-c++ gcc' [libpng-dev]='libpng-devel libpng' [freeglut3-dev]='freeglut-devel freeglut'
        [libglu1-mesa-dev]='mesa-libGLU-devel glu' [libcmocka-dev]='libcmocka-devel cmocka'
        [xvfb]='xorg-x11-server-Xvfb xorg-server-xvfb' [libgl1-mesa-dri]='mesa-dri-drivers mesa'
        [libarchive-dev]='libarchive-devel libarchive' [libjansson-dev]='jansson-devel jansson' [libpcre2-dev]='pcre2-devel pcre2'
        [python3]='python3 python' [pkg-config]='pkgconf-pkg-config pkgconf' [bsdutils]='util-linux-script util-linux')
    for name; do
        read -r -a names <<<"$name ${others[$name]:-$name $name}"
        command+=" ${names[column]}"
    done
    echo "$command"
}

agrees_to_install() {
    local answer
    if [[ -t 0 && -t 2 ]]; then
        read -r -p "run: install them with apt? [Y/n] " answer && [[ $answer != [nN]* ]]
    else
        ((EUID == 0))
    fi
}

install_with_apt() {
    local as_root=() quickly=(-o Acquire::Retries=0 -o Acquire::http::Timeout=5 -o Acquire::https::Timeout=5)
    ((EUID == 0)) || as_root=(sudo)
    ((EUID == 0)) || sudo -v || return
    # Offline, this is what finds out, within seconds. One broken source is no reason to stop.
    "${as_root[@]}" timeout 30 apt-get "${quickly[@]}" update >"$build/apt.log" 2>&1 </dev/null || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get "${quickly[@]}" install -y -qq \
        --no-install-recommends "$@" >>"$build/apt.log" 2>&1 </dev/null
}

# After a refusal or a failure, optional packages are not offered again for a day.
install_missing_packages() {
    find_missing_packages
    local missing=("${required[@]}" "${optional[@]}") asked=$build/packages-offered
    ((${#missing[@]})) || return 0
    if ((${#required[@]} == 0)) && [[ -n $(find "$asked" -mtime 0 2>/dev/null) && $(<"$asked") == "${missing[*]}"* ]]; then
        return 0
    fi

    say "these packages are missing: ${missing[*]}"
    if $may_install && has apt-get; then
        if agrees_to_install; then
            say "installing them with apt"
            install_with_apt "${missing[@]}" || say "apt could not install them; see $build/apt.log"
            find_missing_packages
        fi
        [[ -t 0 ]] || ((EUID == 0)) && echo "${optional[*]}" >"$asked"
    fi
    missing=("${required[@]}" "${optional[@]}")
    ((${#missing[@]} == 0)) || say "to install them, as root: $(install_command "${missing[@]}")"
    ((${#required[@]} == 0)) || say "the build needs: ${required[*]}"
    ((${#optional[@]} == 0)) || say "going on without: ${optional[*]}"
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$build/run.log" 2>&1 </dev/null && return
    if grep -qs 'No space left on device' "$build/run.log" || (($(df --output=avail -k "$build" | tail -1) < 2048)); then
        refuse "the disk is full. Free some space, or set LADDER_BUILD_DIR and TMPDIR to folders on another."
    fi
    grep -vE '^(\[|ninja|g?make|FAILED:|cd .* && |-- )' "$build/run.log" >&2 || true
    refuse "the build failed; all of its output is in $build/run.log"
}

# CMake looks again for what it needs whenever that may have changed.
configure() {
    local generator=() state stamp=$build/configured-with
    state="$(command -v nvcc || true) $(ls /usr/local/cuda/bin/nvcc 2>/dev/null || true) ${CUDACXX:-}"
    for header in GL/freeglut.h GL/glu.h archive.h cmocka.h jansson.h pcre2.h; do
        has_header $header && state+=" $header"
    done
    [[ -f $stamp && -f $build/CMakeCache.txt && $(<"$stamp") == "$state" ]] && return
    say "building in $build; the first time takes about a minute"
    if [[ ! -f $build/CMakeCache.txt ]]; then
        ! has ninja || generator=(-G Ninja)
        # A first try that fails would otherwise be remembered after its cause is mended.
        trap 'rm -f "$build/CMakeCache.txt"' EXIT
    fi
    quietly cmake -S "$root" -B "$build" "${generator[@]}"
    trap - EXIT
    sed -n '/^CMake Warning/,/^Call Stack/p; s/^-- \(No .*\)/run: \1/p' "$build/run.log" >&2
    echo "$state" >"$stamp"
}

build_targets() { quietly cmake --build "$build" --parallel "$(nproc)" --target "$@"; }

# With no GPU, the tests have no use for nvcc's build of the further lessons, unless it is made already.
# -O1 builds in little over half the time, and emulates them about as fast.
choose_nvcc_for_further() {
    local flags=$build/further.flags
    if $for_tests && [[ $(LADDER_DEVICE=auto "$build/bin/ladder" doctor --device) == cpu ]]; then
        compgen -G "$build/further/*/*.ladder.o" >/dev/null || echo --nvcc none -O1 >"$flags"
    elif grep -q none "$flags"; then
        echo >"$flags"
    fi
}

# Builds `ladder`, and these CMake targets. The lock lets several ./run share a build folder.
prepare() {
    { mkdir -p "$build" && : >>"$build/run.lock"; } 2>/dev/null || refuse "cannot write in $build; set LADDER_BUILD_DIR to a folder of your own"
    {
        ! has flock || flock 9
        install_missing_packages
        has cmake || exit 2
        configure
        build_targets ladder-command
        (($# == 0)) || { choose_nvcc_for_further && build_targets "$@"; }
        "$build/bin/ladder" editor "$root" 2>/dev/null || true
    } 9>"$build/run.lock"
    # A build that has no nvcc stays so, whatever is on PATH.
    grep -q '^LADDER_NVCC:INTERNAL=.' "$build/CMakeCache.txt" || export CUDACXX=none
}
