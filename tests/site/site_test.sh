# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The site builds with no warning, and works from a folder.

test_slow_it_builds_and_works_offline() {
    needs chromium
    python3 -c 'import playwright, sphinx, myst_parser, furo' 2>/dev/null || skip "Python lacks playwright, or what site/requirements.txt lists"
    expect 0 python3 "$root/site/build.py" 'the site'
    HOME=$PWD expect 0 python3 "$tests/site/in_browser.py" 'the site'
}
