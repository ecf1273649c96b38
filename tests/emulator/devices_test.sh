# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# --devices gives the emulator several GPUs.

source=$tests/emulator/devices.cu

test_two_gpus() {
    compile gpu,cpu,sanitize "$source"
    expect 1 ./program right
    says 'invalid device ordinal'
    export LADDER_DEVICES=2
    for LADDER_SANITIZE in 0 '' 1; do
        export LADDER_SANITIZE
        expect 0 ./program right
        prints_only '3 10 12 7 1 7'
        says_nothing
    done
    expect 0 ./program waits
    says_nothing
    expect 1 ./program races
    says "$(place_of "$source" '// the copy'): error: race between streams"
    unset LADDER_SANITIZE
    expect 0 ./program refusals
    prints_only "$(printf 'cudaError%s ' InvalidResourceHandle{,} InvalidValue PeerAccess{Not,Already}Enabled InvalidDevice)"
    expect 1 ./program one_way
    says "$(place_of "$source" '// the store'): error: pointer used on the wrong device"
    says 'runs on device 0, and writes .* on device 1'
    says "allocated at .*$(place_of "$source" '// the allocation')"
    for count in 0 9 two 12; do
        LADDER_DEVICES=$count expect 2 ./program right
        says 'give 1 to 8'
    done
    LADDER_DEVICE=gpu expect 2 ./program right
    says 'runs on the emulator'
}

test_the_option() {
    echo 'int main() { int count; cudaGetDeviceCount(&count); return count; }' >count.cu
    expect 4 run count.cu --devices 4
    touch script.py
    expect 2 run script.py --devices 2
    says 'PyTorch on the emulator has one GPU'
}
