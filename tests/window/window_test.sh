# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The window, under Xvfb, with real keys and a real mouse.

start_screen() {
    [[ $HAS_WINDOW == ON ]] || skip "this build has no GLUT"
    needs Xvfb
    needs xdotool
    Xvfb -displayfd 3 -screen 0 800x600x24 -fbdir . -nolisten tcp -nocursor -noreset "$@" 3>display 2>/dev/null &
    eventually grep -q . display
    DISPLAY=:$(<display)
    export DISPLAY
}

find_window() { window=$(xdotool search --onlyvisible --name "^$1" 2>/dev/null); }

# With no window manager, the keys go to the window under the pointer.
open_window() {
    "$@" >out 2>err &
    program=$!
    eventually find_window "${1##*/}"
    xdotool mousemove --window "$window" 5 5
}

# grab FILE [MARGIN]: the window, less a margin at each side.
grab() {
    local X Y WIDTH HEIGHT
    eval "$(xdotool getwindowgeometry --shell "$window" | grep -E '^(X|Y|WIDTH|HEIGHT)=')"
    picture grab Xvfb_screen0 $((X + ${2:-0})) "$Y" $((WIDTH - 2 * ${2:-0})) "$HEIGHT" "$1"
}

shows() { grab shot.png "${2:-0}" && [[ $(picture differ shot.png "$1") == 0 ]]; }
differs_from() { grab shot.png && [[ $(picture differ shot.png "$1") != 0 ]]; }
title_has() { [[ $(xdotool getwindowname "$window") =~ $1 ]]; }
cpu_ticks() { awk '{ print $14 + $15 }' "/proc/$program/stat"; }

has_ended() { ! kill -0 "$program" 2>/dev/null; }

# The program must exit with 0 after this command.
ends_after() {
    "$@"
    eventually has_ended
    wait "$program"
}

test_closing() {
    start_screen
    for example in julia ripple; do
        open_window $example --size 64
        ends_after close_window "$window"
        open_window $example --size 64
        sleep 0.2
        ends_after xdotool windowclose "$window"
    done
}

test_a_still_picture() {
    start_screen
    expect 0 ray_constant --size 200x150 --output expected.png
    open_window ray_constant --size 200x150
    eventually shows expected.png
    title_has '^ray_constant - tuned - CPU emulator - [0-9.]+ ms a frame$'

    sleep 0.3
    local ticks
    ticks=$(cpu_ticks)
    sleep 1
    within $(($(cpu_ticks) - ticks)) 0 1

    echo older >ray_constant-1.png
    xdotool key s
    eventually grep -q 'saved ray_constant-2.png' err
    equal "$(<ray_constant-1.png) $(picture differ ray_constant-2.png expected.png)" 'older 0'
    xdotool key h
    eventually differs_from expected.png
    says 'k +next kernel'
    xdotool key h
    eventually shows expected.png

    xdotool windowsize "$window" 400 150
    eventually shows expected.png 100 # in the middle, and no wider

    xdotool key k
    eventually title_has ' - global - '
    ends_after xdotool key Escape
    prints 'tuned +passed'
}

test_an_animation() {
    start_screen
    open_window ripple --size 128
    eventually title_has 'ms a frame'
    for _ in 1 2 3; do
        grab before.png
        eventually differs_from before.png
    done
    xdotool key space
    eventually title_has paused
    xdotool key s
    eventually grep -q saved err
    eventually shows ripple-1.png
    sleep 0.3
    shows ripple-1.png
    xdotool key space
    eventually differs_from ripple-1.png
    ends_after xdotool key Escape
}

views_printed() { [[ $(grep -c '^--center' out) == "$1" ]]; }

# The options that it prints must draw the very picture that it shows.
shows_the_printed_view() {
    eventually views_printed "$1"
    read -r -a view < <(tail -n 1 out)
    julia --size 200 "${view[@]}" --output view.png >/dev/null
    eventually shows view.png
}

test_julia_pans_and_zooms() {
    start_screen
    open_window julia --size 200 --scale 2
    xdotool mousemove --window "$window" 100 100 mousedown 1 mousemove --window "$window" 125 50 mouseup 1
    shows_the_printed_view 1
    equal "${view[*]}" '--center 0.5,1 --scale 2'
    # Pixel (150, 100) is the point -0.5 + 1i, before the zoom and after.
    xdotool mousemove --window "$window" 150 99 click 4
    shows_the_printed_view 2
    [[ ${view[*]} =~ ^--center\ 0.(3000|2999)[0-9]*,1\ --scale\ 1.6000 ]] || fail "the view is ${view[*]}"
    ends_after xdotool key Escape
}

# black_near_the_top X COUNT: of 100 pixels there.
black_near_the_top() {
    local X Y
    eval "$(xdotool getwindowgeometry --shell "$window" | grep -E '^[XY]=')"
    picture grab Xvfb_screen0 $((X + $1)) $((Y + 20)) 10 10 patch.png
    [[ $(picture count patch.png 0 0 0) == "$2" ]]
}

test_a_drag_adds_heat() {
    start_screen
    open_window heat --size 512 --kernel global
    eventually black_near_the_top 470 100
    xdotool mousemove --window "$window" 400 25 mousedown 1 mousemove --window "$window" 500 25 mouseup 1
    eventually black_near_the_top 470 0
    black_near_the_top 40 100 || fail "the plate's own source, which is nearer to here, did the warming"
    ends_after xdotool key Escape
}

test_the_books_callbacks() {
    start_screen
    compile cpu "$tests/programs/animation.cu"
    open_window ./program
    xdotool mousemove --window "$window" 10 20 mousedown 1 mousemove --window "$window" 50 70 mouseup 1
    eventually grep -q 'drag 10 20 50 70' out
    ends_after xdotool key Escape
    equal "$(grep -c 'ended at' out)" 1
}

test_no_opengl() {
    start_screen -extension GLX
    expect 0 julia --size 20
    says 'no OpenGL .*julia.png'
}

test_a_dead_display() {
    start_screen
    kill -STOP %1 # it still accepts connections, and never answers
    expect 0 julia --size 20
    says 'does not answer.*julia.png'
    kill -CONT %1
    DISPLAY=not-a-display expect 0 shared_sync --size 20
    says 'does not answer.*shared_sync.png'
}

test_opengl_interop() {
    start_screen
    compile gpu,cpu,sanitize "$tests/programs/interop.cu" -lglut -lGL
    expect 0 ./program
    prints_only '12 10 21 32'
    says_nothing
}
