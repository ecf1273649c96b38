# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# A picture goes to a file when it must, and is written whole or not at all.

test_no_display() {
    expect 0 julia --size 20
    says '(no display|no GLUT), so the picture is in julia.png'
    equal "$(picture size julia.png)" 20x20
    LADDER_OUTPUT='a b.png' LADDER_FRAMES=3 expect 0 ripple --size 9x4
    equal "$(picture frames 'a b.png')" 3
}

test_unwritable_paths() {
    mkdir folder.png
    expect 1 julia --output missing/x.png
    says 'cannot write missing/x.png: No such file'
    prints_only '' # before any work
    expect 1 julia --output folder.png
    says 'Is a directory'
    expect 1 julia --size 50 --output /dev/full
    says 'No space left'
    expect 1 bash -c 'dist_array >/dev/full'
    says 'cannot write the report'
}

test_a_failed_write_keeps_the_older_picture() {
    echo older >ray.png
    expect 1 bash -c 'ulimit -f 4; ray_constant --size 200 --kernel tuned --output ray.png'
    says 'cannot write ray.png: File too large'
    equal "$(<ray.png)" older
    equal "$(files)" ray.png
}

draft_is_growing() { [[ -n $(find . -name '.ladder-draft-*' -size +1) ]]; }

test_an_interruption_keeps_the_older_picture() {
    echo older >ripple.png
    set -m # or a background job would ignore SIGINT
    for signal in INT TERM; do
        ripple --size 200 --frames 1e6 --output ripple.png >out 2>err &
        eventually draft_is_growing
        kill -$signal $!
        wait $! && fail "it went on"
        equal "$(<ripple.png)" older
        equal "$(files)" ripple.png
    done
}

test_links_and_modes_are_kept() {
    touch real.png
    chmod 640 real.png
    ln -s real.png link.png
    expect 0 julia --size 8 --output link.png
    equal "$(readlink link.png) $(stat -c %a real.png) $(picture size real.png)" 'real.png 640 8x8'
}
