// held_out_today [REPEATS [JOB]]: times kernels of the kinds that people write now, as corpus.cu
// does. They are set aside to measure the model's accuracy. Never fit the model to these.
#include "held_out_narrow.cuh"
#include "held_out_products.cuh"

int main(int argc, char **argv) {
    prepare(argc - 1, argv + 1);
    halves = upload<half>(next_real), other_halves = upload<half>(next_real);
    bfloats = upload<bf16>(next_real), other_bfloats = upload<bf16>(next_real);
    measure_products();
    measure_narrow();
}
