// corpus fitted|held_out [REPEATS [JOB]]: times each kernel of that part by CUDA events.
// A GPU gives the measured times, and the emulator with LADDER_CARD gives the estimates.
#include "fitted_compute.cuh"
#include "fitted_memory.cuh"
#include "held_out.cuh"

template <class T, class Make> static T *upload(Make make) {
    std::vector<T> host(N);
    std::generate(host.begin(), host.end(), make);
    T *device;
    HANDLE_ERROR(cudaMalloc(&device, N * sizeof(T)));
    HANDLE_ERROR(cudaMemcpy(device, host.data(), N * sizeof(T), cudaMemcpyHostToDevice));
    return device;
}

static int next_key() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (int)(state >> 40);
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    if (argc > 2) repeats = (int)strtol(argv[2], NULL, 10);
    if (argc > 3) only_job = argv[3];
    const auto real = [] { return (float)next_key() / N; };
    a = upload<float>(real), b = upload<float>(real), c = upload<float>(real);
    keys = upload<int>(next_key), counts = upload<int>(next_key);
    if (strcmp(argv[1], "held_out") == 0) {
        measure_held_out();
    } else {
        measure_fitted_memory();
        measure_fitted_compute();
    }
}
