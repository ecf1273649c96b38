// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/backward.
// To learn CUDA, read backward.cu instead.
#include "common/arrays.cuh"
#include "kernels.cuh"
#include "reference.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"atomics", launch_atomics, "every row adds to the weights' gradients"},
    {"parts", launch_parts, "sums of some rows each, and then their sum"},
    {"one-pass", launch_one_pass, "a warp holds its row, and its columns' sums"},
    {"tuned", launch_tuned, "the best for the width"},
    {"overwrites", launch_overwrites, "stores a gradient where it must add", DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE, 0, "input_gradients"},
    {},
};

static const Demo demo = {"backward",
                          "Finds the gradients of layer normalisation.",
                          DEMO_ROWS,
                          200,
                          0,
                          kernels,
                          NULL,
                          "1 3x2 40x8 9x33 17x776 300x264",
                          "400000x5400",
                          "further/backward",
                          0,
                          "262144x768"};

struct OnHost {
    std::vector<bf16> x, dy, dx;
    std::vector<float> gain, d_weights; // d_gain, and then d_bias
    std::vector<Moments> moments;
};

// The odd columns are moved up, so that even a row of two has a spread.
static OnHost random_inputs(size_t rows, size_t columns) {
    const size_t count = rows * columns;
    OnHost host = {random_array<bf16>(count, 1),
                   random_array<bf16>(count, 1),
                   std::vector<bf16>(count),
                   random_array<float>(columns, 2),
                   random_array<float>(2 * columns, 1),
                   std::vector<Moments>(rows)};
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        host.x[i] = bf16((float)host.x[i] + (i % columns % 2 ? 3.0f : 0));
    return host;
}

// Gives the moments and dx, and adds to the weights' gradients.
static void run_on_cpu(OnHost &host, size_t rows, int columns) {
    const std::vector<double> gain(host.gain.begin(), host.gain.end());
#pragma omp parallel
    {
        std::vector<double> x(columns), dy(columns), dx(columns), sums(2 * (size_t)columns);
#pragma omp for
        for (size_t row = 0; row < rows; row++) {
            for (int i = 0; i < columns; i++)
                x[i] = (float)host.x[row * columns + i], dy[i] = (float)host.dy[row * columns + i],
                dx[i] = 0;
            const RowOnCpu normed(x.data(), columns, 1e-5);
            normed.backward(gain.data(), dy.data(), dx.data(), &sums[0], &sums[columns]);
            host.moments[row] = {(float)normed.mean, (float)normed.scale};
            for (int i = 0; i < columns; i++)
                host.dx[row * columns + i] = bf16((float)dx[i]);
        }
#pragma omp critical
        for (size_t i = 0; i < sums.size(); i++)
            host.d_weights[i] += (float)sums[i];
    }
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(4 * sizeof(bf16), 3 * sizeof(bf16));
    const int rows = settings->height, columns = settings->width;
    demo_work(DEMO_BYTES, 3.0 * sizeof(bf16) * rows * columns,
              "x and dy are read once, and dx is written");
    if (!fits_in_a_warp(columns))
        demo_skip("one-pass", "it needs a width of up to 2048, in eights");

    OnHost host = random_inputs(rows, columns);
    const std::vector<float> earlier = host.d_weights;
    run_on_cpu(host, rows, columns);

    DeviceArrays device;
    Result<bf16> dx(device, host.dx.size());
    Result<float> d_weights(device, earlier.size());
    demo_output_starts_from(earlier.data());
    Job job = {{rows, columns, device.copy_of(host.x), device.copy_of(host.dy),
                device.copy_of(host.gain), device.copy_of(host.moments), dx.on_device,
                d_weights.on_device, d_weights.on_device + columns},
               device.room_for<float>(min(rows, (int)MOST_PARTS) * earlier.size()),
               settings->multiprocessors};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        demo_result_has_name("dx");
        demo_result_has_width(columns);
        demo_check_bfloat16s(dx.fetch(), host.dx.data(), host.dx.size(),
                             demo_rounding_error(columns + 16, 4));
        // The terms have both signs, so hardly a partial sum passes 4 sqrt(rows).
        demo_result_has_name("d_gain (row 0) and d_bias (row 1)");
        demo_check_floats_within(d_weights.fetch(), host.d_weights.data(), earlier.size(),
                                 demo_rounding_error(rows + 16, 4 * sqrt(rows) + 1));
        demo_time(&job);
    }
    return demo_finish();
}
