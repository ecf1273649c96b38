// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/sparse.
// To learn CUDA, read sparse.cu instead.
#include "kernels.cuh"
#include "matrix_market.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"threads", launch_threads, "a thread for each row"},
    {"lanes", launch_lanes, "eight lanes for each row"},
    {"tuned", launch_tuned, "the same number of entries for each block"},
    {"empty-row", launch_empty_row, "takes every row to have a first entry",
     DEMO_DANGEROUS_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static const char *lengths = "even", *input;
static const DemoOption options[] = {
    {"rows", DEMO_WORD, &lengths, "even, of 32 entries each, or skewed", 0, 0, "even skewed"},
    {"input", DEMO_FILE, &input, "a Matrix Market file, in place of the made-up matrix"},
    {},
};

static const Demo demo = {
    "sparse",     "Multiplies a sparse matrix by a vector. Its size is its entries.",
    DEMO_ARRAY,   1 << 17,
    1 << 27,      kernels,
    options,      "1 33 2048 2049 4097 20011",
    "2147484705", "further/sparse"};

static HostMatrix choose_matrix(const DemoSettings *settings) {
    static MarketFile market;
    if (input) {
        open_market_file(&market, input);
        demo_set_count(market.entries * (market.mirror != 0 ? 2 : 1) + market.rows +
                       market.columns);
        demo_reserve(32, 8);
        HostMatrix a = read_matrix(&market);
        demo_set_count(a.values.size());
        return a;
    }
    if (settings->count > 4e9)
        demo_refuse("--size: indices have 32 bits; give at most 4e9 entries");
    demo_reserve(9, 9);
    return make_matrix(settings->count, strcmp(lengths, "skewed") == 0);
}

struct Reference {
    std::vector<float> y, magnitudes; // the second adds up each row's products without their signs
    unsigned longest_row;
};

static Reference multiply_on_cpu(const HostMatrix &a, const std::vector<float> &x) {
    const size_t rows = a.starts.size() - 1;
    Reference reference = {std::vector<float>(rows), std::vector<float>(rows), 1};
#pragma omp parallel for schedule(dynamic, 1024)
    for (size_t row = 0; row < rows; row++) {
        double sum = 0, magnitude = 0;
        for (unsigned i = a.starts[row]; i < a.starts[row + 1]; i++) {
            const double product = (double)a.values[i] * x[a.columns[i]];
            sum += product;
            magnitude += fabs(product);
        }
        reference.y[row] = (float)sum;
        reference.magnitudes[row] = (float)fmin(magnitude, FLT_MAX);
    }
    for (size_t row = 0; row < rows; row++)
        reference.longest_row = max(reference.longest_row, a.starts[row + 1] - a.starts[row]);
    return reference;
}

// A file's rows may differ in scale by any amount, so each is compared at its own.
static void scale_rows(std::vector<float> &y, const Reference &reference) {
    for (size_t row = 0; input && row < y.size(); row++)
        y[row] /= fmaxf(reference.magnitudes[row], 1e-30f);
}

template <class T> static T *on_device(const std::vector<T> &host) {
    T *device;
    HANDLE_ERROR(cudaMalloc(&device, host.size() * sizeof(T)));
    HANDLE_ERROR(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
    return device;
}

int main(int argc, char **argv) {
    const HostMatrix a = choose_matrix(demo_start(&demo, argc, argv));
    const unsigned rows = (unsigned)a.starts.size() - 1, entries = (unsigned)a.values.size();
    demo_work(DEMO_BYTES, 8.0 * entries + 8.0 * rows + 4.0 * a.width,
              "the matrix and both vectors move once");

    std::vector<float> x(a.width), y(rows);
    for (size_t i = 0; i < x.size(); i++)
        x[i] = 2 * demo_random_float(i + (1ull << 40)) - 1;
    Reference reference = multiply_on_cpu(a, x);
    scale_rows(reference.y, reference);

    float *guarded_y;
    HANDLE_ERROR(cudaMalloc(&guarded_y, demo_with_guards(rows * sizeof(float))));
    Job job = {
        {rows, a.width, entries, on_device(a.starts), on_device(a.columns), on_device(a.values)},
        on_device(x),
        (float *)demo_watch_output(guarded_y, y.data(), rows * sizeof(float)),
        NULL};
    HANDLE_ERROR(cudaMalloc(&job.scratch, (entries / 256 + 2) * sizeof(unsigned)));

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(y.data(), job.y, rows * sizeof(float), cudaMemcpyDeviceToHost));
        scale_rows(y, reference);
        demo_check_floats_within(y.data(), reference.y.data(), rows,
                                 demo_rounding_error(2.0 * reference.longest_row + 2, 1));
        demo_time(&job);
    }

    const void *allocations[] = {job.a.starts, job.a.columns, job.a.values,
                                 job.x,        guarded_y,     job.scratch};
    for (const void *allocation : allocations)
        HANDLE_ERROR(cudaFree((void *)allocation));
    return demo_finish();
}
