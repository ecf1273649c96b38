// Sparse matrices on the host, and the two kinds that are made up.
#pragma once

#include <vector>

#include "common/demo.cuh"

struct HostMatrix {
    unsigned width;
    std::vector<unsigned> starts, columns;
    std::vector<float> values;
};

// As in a mesh, a row's columns lie within a band that starts at the diagonal.
enum { MEAN_LENGTH = 32, BAND = 1024, LONGEST_ROW = 1 << 20 };

// Skewed lengths follow a power law, as a network's links do. A fifth are 0, half are under 8, and
// one in a million is over 200,000.
static size_t length_of_row(size_t row, bool is_skewed) {
    if (!is_skewed) return MEAN_LENGTH;
    const double chance = (demo_random_bits(~row) + 1.0) * 0x1p-32;
    return row % 5 == 2 ? 0 : (size_t)fmin(12 * (pow(chance, -1 / 1.3) - 1) + 1, LONGEST_ROW);
}

// Its last row is empty. No row's values add up to more than 1.
static HostMatrix make_matrix(size_t entries, bool is_skewed) {
    HostMatrix a = {0, {0}, std::vector<unsigned>(entries), std::vector<float>(entries)};
    for (size_t row = 0, end = 0; end < entries; row++) {
        const size_t length = min(length_of_row(row, is_skewed), entries - end);
        a.starts.push_back((unsigned)(end += length));
        a.width = max(a.width, (unsigned)(row + max(length, (size_t)BAND)));
    }
    a.starts.push_back((unsigned)entries);
#pragma omp parallel for schedule(dynamic, 1024)
    for (size_t row = 0; row < a.starts.size() - 1; row++) {
        const unsigned first = a.starts[row], length = a.starts[row + 1] - first;
        for (unsigned i = 0; i < length; i++) {
            const unsigned gap = max(BAND / length, 1u);
            const uint64_t index = 2 * (uint64_t)(first + i);
            a.columns[first + i] = (unsigned)row + i * gap + demo_random_bits(index) % gap;
            a.values[first + i] = (2 * demo_random_float(index + 1) - 1) / (float)length;
        }
    }
    return a;
}
