// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/softmax.
// To learn CUDA, read softmax.cu instead.
#include "kernels.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"threads", launch_threads, "a thread for each row"},
    {"warps", launch_warps, "a warp for each row, with shuffles"},
    {"online", launch_online, "the maximum and the sum in one pass"},
    {"split", launch_split, "several blocks to a row, in two kernels"},
    {"tuned", launch_tuned, "the row in the registers of a team that fits it"},
    {"no-maximum", launch_no_maximum, "overflows on large values", DEMO_PITFALL},
    {"all-masked", launch_all_masked, "gives NaN for a row that is all masked", DEMO_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh: layer normalisation", DEMO_EXERCISE},
    {},
};

static const Demo demo = {"softmax",     "Turns each row of scores into probabilities.",
                          DEMO_ROWS,     256,
                          16384,         kernels,
                          NULL,          "1 9x1 9x33 5x1024 3x8195 2x24579 2x51203 9x259",
                          "70001x30699", "further/softmax",
                          1 << 30};

// Of each eight rows, one is huge, one tiny, one masked in part and one all masked.
static float score_at(size_t row, size_t column, size_t columns, bool is_awkward) {
    const float value = 16 * demo_random_float(row * columns + column) - 8;
    if (!is_awkward) return value / 4 + (float)(row % 3);
    switch (row % 8) {
    case 1: return value + 10000;
    case 2: return value - 10000;
    case 3: return column <= row % columns ? value : -INFINITY;
    case 4: return -INFINITY;
    default: return value;
    }
}

static void softmax_on_cpu(const float *in, float *out, int columns) {
    float most = LOWEST;
    double sum = 0;
    for (int i = 0; i < columns; i++)
        most = in[i] > most ? in[i] : most;
    for (int i = 0; i < columns; i++)
        sum += out[i] = expf(in[i] - most);
    for (int i = 0; i < columns && sum > 0; i++)
        out[i] = (float)(out[i] / sum);
}

static void normalise_on_cpu(const float *in, float *out, int columns) {
    double mean = 0, variance = 0;
    for (int i = 0; i < columns; i++)
        mean += (double)in[i] / columns;
    for (int i = 0; i < columns; i++)
        variance += (in[i] - mean) * (in[i] - mean) / columns;
    for (int i = 0; i < columns; i++)
        out[i] = (float)((in[i] - mean) / sqrt(variance + 1e-5));
}

// The exercise has a problem of its own. `in` is only somewhere to work.
static void set_problem(const Job *job, float *in, float *expected, bool is_exercise) {
    const size_t columns = job->columns;
#pragma omp parallel for
    for (size_t row = 0; row < (size_t)job->rows; row++) {
        for (size_t column = 0; column < columns; column++)
            in[row * columns + column] = score_at(row, column, columns, !is_exercise);
        (is_exercise ? normalise_on_cpu : softmax_on_cpu)(&in[row * columns],
                                                          &expected[row * columns], job->columns);
    }
    HANDLE_ERROR(cudaMemcpy((float *)job->in, in, job->rows * columns * sizeof(float),
                            cudaMemcpyHostToDevice));
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(3 * sizeof(float), 2 * sizeof(float));
    const size_t count = settings->count, bytes = count * sizeof(float);
    demo_work(DEMO_BYTES, 2.0 * (double)bytes, "each value is read once and written once");

    float *in = (float *)demo_malloc(bytes), *out = (float *)demo_malloc(bytes);
    float *expected = (float *)demo_malloc(bytes), *device_in, *guarded_out;
    HANDLE_ERROR(cudaMalloc(&device_in, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded_out, demo_with_guards(bytes)));
    Job job = {device_in,
               (float *)demo_watch_output(guarded_out, out, bytes),
               settings->height,
               settings->width,
               settings->multiprocessors,
               NULL};
    HANDLE_ERROR(
        cudaMalloc(&job.stretches, sizeof(float2) * job.rows * blocks_for(job.columns, STRETCH)));

    bool is_exercise = demo_will_run("mine");
    set_problem(&job, in, expected, is_exercise);
    while (const DemoKernel *kernel = demo_next_kernel()) {
        if (is_exercise != (kernel->launch == launch_mine))
            set_problem(&job, in, expected, is_exercise = !is_exercise);
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(out, job.out, bytes, cudaMemcpyDeviceToHost));
        // The sum rounds once for each column, and a fast exponential is good to 40 roundings here.
        const double error = demo_rounding_error(job.columns, 1) + 3 * 40 * 0x1p-24;
        if (is_exercise)
            demo_check_floats_within(out, expected, count, 8 * error);
        else
            demo_check_floats_relative(out, expected, count, error);
        demo_time(&job);
    }

    HANDLE_ERROR(cudaFree(device_in));
    HANDLE_ERROR(cudaFree(guarded_out));
    HANDLE_ERROR(cudaFree(job.stretches));
    free(in);
    free(out);
    free(expected);
    return demo_finish();
}
