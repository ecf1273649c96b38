// corpus_today fitted|held_out [REPEATS [JOB]]: as corpus.cu, for the kinds of kernel that people
// write now. It needs a Hopper.
#include "held_out_today.cuh"

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    prepare(argc - 2, argv + 2);
    halves = upload<half>(next_real), other_halves = upload<half>(next_real);
    bfloats = upload<bf16>(next_real), other_bfloats = upload<bf16>(next_real);
    if (strcmp(argv[1], "held_out") == 0) {
        measure_held_out_today();
    } else {
        measure_fitted_products();
        measure_fitted_narrow();
    }
}
