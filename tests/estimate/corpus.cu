// corpus fitted|held_out [REPEATS [JOB]]: times each kernel of that part by CUDA events.
// A GPU gives the measured times, and the emulator with LADDER_CARD gives the estimates.
#include "fitted_compute.cuh"
#include "fitted_memory.cuh"
#include "held_out.cuh"

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    prepare(argc - 2, argv + 2);
    if (strcmp(argv[1], "held_out") == 0) {
        measure_held_out();
    } else {
        measure_fitted_memory();
        measure_fitted_compute();
    }
}
