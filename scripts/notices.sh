#!/usr/bin/env bash
# scripts/notices.sh LIBRARY: prints the licence notices of a shared library and of those that it loads.
# A wheel holds copies of them, so it must hold these too. They are the distribution's own.
set -euo pipefail

notices_of() {
    if command -v dpkg-query >/dev/null; then
        # A package may list its file under /lib or under /usr/lib.
        dpkg-query --search "*${1#/usr}" | sed 's,:.*,/copyright,; s,^,/usr/share/doc/,'
    else
        rpm --query --licensefiles --file "$1"
    fi
}

for library in "$1" $(ldd "$1" | awk '$2 == "=>" && $1 !~ /^lib(c|m|z|gcc_s|stdc\+\+)\./ { print $3 }'); do
    library=$(realpath "$library")
    printf '==== %s\n\n' "${library##*/}"
    notices_of "$library" | xargs --no-run-if-empty cat
done
