# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The results that the books' readers expect. These hold the references themselves to account.

near() {
    local got wanted
    read -r -a got <<<"$1"
    read -r -a wanted <<<"$2"
    for i in 0 1 2; do
        within "${got[i]}" $((wanted[i] - 1)) $((wanted[i] + 1))
    done
}

test_vector_add() {
    expect 0 vector_add --size 10 --print
    prints '^0 \+ 0 = 0$'
    prints '^-9 \+ 81 = 72$'
    expect 0 vector_add --size 65538 --print --kernel tuned
    prints '^-65537 \+ 131073 = 65536$' # the square wraps
    expect 0 vector_add --indices
    prints 'blockIdx.x +0  0  0  0  1  1  1  1  2  2  2  2  3  3  3  3$'
    prints 'threadIdx.x +0  1  2  3  0  1  2  3  0  1  2  3  0  1  2  3$'
    prints 'global index +0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15$'
    prints 'threadIdx.y +0  0  0  0$'
}

test_julia() {
    expect 0 julia --kernel tuned --output julia.png
    within "$(picture count julia.png 255 0 0)" 47400 47800
    equal $(($(picture count julia.png 255 0 0) + $(picture count julia.png 0 0 0))) 1000000
    # With c = 0 the set is the unit disc, and a larger centre moves it right and up.
    expect 0 julia --c 0,0 --size 200x100 --scale 2 --center 1,1 --output disc.png
    within "$(picture count disc.png 255 0 0)" 1930 1990
    equal "$(picture pixel disc.png 140 90)" '255 0 0'
    equal "$(picture pixel disc.png 95 45)" '0 0 0'
}

test_ripple() {
    expect 0 ripple --tick 30 --frames 1 --output 30.png
    near "$(picture pixel 30.png 512 512)" '75 75 75'    # 128 + 127 cos(30/7)
    near "$(picture pixel 30.png 542 552)" '143 143 143' # at a distance of 50
    expect 0 ripple --tick 1e9 --size 9 --frames 1 --output late.png
    near "$(picture pixel late.png 4 4)" "$(awk 'BEGIN { g = int(128 + 127 * cos(1e9 / 7)); print g, g, g }')"

    expect 0 ripple --size 100x60 --output all.png
    equal "$(picture frames all.png)" 44
    for tick in 1 2 44; do
        expect 0 ripple --size 100x60 --tick $tick --frames 1 --output still.png
        picture frame all.png $tick frame.png
        equal "$(picture differ frame.png still.png)" 0
    done
}

test_shared_sync() {
    expect 0 shared_sync --output swapped.png
    near "$(picture pixel swapped.png 47 47)" '0 255 0' # v(32, 32)
    near "$(picture pixel swapped.png 15 15)" '0 63 0'  # v(0, 0)
    expect 0 shared_sync --kernel own-cell --output smooth.png
    near "$(picture pixel smooth.png 32 32)" '0 255 0'
    near "$(picture pixel smooth.png 32 96)" '0 0 0'
}

test_dot_product() {
    needs python3
    expect 0 dot_product --json
    equal "$(json_value reference <out)" 12861782365696
    expect 0 dot_product --size 300001 --seed 5 --kernel tuned --json
    local first
    first=$(json_value value <out)
    LADDER_THREADS=1 expect 0 dot_product --size 300001 --seed 5 --kernel tuned --json
    equal "$(json_value value <out)" "$first"
    awk "BEGIN { exit !($(json_value tolerance <out) < 1e-7) }"
}

test_ray_constant() {
    # The first sphere: colour (0.840, 0.394, 0.783), at (298.4, 411.6), with a radius of 53.5.
    expect 0 ray_constant --spheres 1 --size 800x1000 --output one.png
    near "$(picture pixel one.png 698 912)" '214 100 199'
    within $((800000 - $(picture count one.png 0 0 0))) 8950 9050
    expect 0 ray_constant --kernel tuned --size 100 --output book.png
    expect 0 ray_constant --kernel tuned --size 100 --seed 1 --output same.png
    expect 0 ray_constant --kernel tuned --size 100 --seed 2 --output other.png
    equal "$(picture differ book.png same.png)" 0
    within "$(picture differ book.png other.png)" 100 255
}

test_dist_array() {
    expect 0 dist_array --print
    equal "$(grep -c 'distance from' out)" 64
    prints 'block 1: i = 63, distance from 0.500000 to 1.000000 is 0.500000'
    prints 'i = 21, distance from 0.500000 to 0.333333 is 0.166667'
    says_nothing
    expect 0 dist_array --print --size 1 --ref -2
    prints 'from -2.000000 to 0.000000 is 2.000000'
    expect 0 dist_array --print --size 50000
    says 'print buffer .* overflow'
}
