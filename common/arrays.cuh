// Arrays that free themselves, for the later lessons' ladders, which have many.
#pragma once

#include <vector>

#include "book/errors.h"
#include "demo.cuh"

// Returns the first of so many indices in the seed's sequence, which no earlier call has given.
static inline size_t take_random_indices(size_t count) {
    static size_t used;
    return (used += count) - count;
}

// Values from -largest to largest.
template <typename Value> static std::vector<Value> random_array(size_t count, float largest) {
    const size_t first = take_random_indices(count);
    std::vector<Value> values(count);
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        values[i] = Value(largest * (2 * demo_random_float(first + i) - 1));
    return values;
}

template <typename Value> static void copy_to_device(Value *to, const std::vector<Value> &values) {
    HANDLE_ERROR(
        cudaMemcpy(to, values.data(), values.size() * sizeof(Value), cudaMemcpyHostToDevice));
}

template <typename Value>
static std::vector<Value> copy_from_device(const Value *from, size_t count) {
    std::vector<Value> values(count);
    HANDLE_ERROR(cudaMemcpy(values.data(), from, count * sizeof(Value), cudaMemcpyDeviceToHost));
    return values;
}

// Allocations on the GPU that are freed together.
struct DeviceArrays {
    std::vector<void *> all;

    DeviceArrays() = default;
    DeviceArrays(const DeviceArrays &) = delete;

    ~DeviceArrays() {
        free_all();
    }

    template <typename Value> Value *room_for(size_t count) {
        all.push_back(NULL);
        HANDLE_ERROR(cudaMalloc(&all.back(), count * sizeof(Value)));
        return (Value *)all.back();
    }

    template <typename Value> Value *copy_of(const std::vector<Value> &values) {
        Value *copy = room_for<Value>(values.size());
        copy_to_device(copy, values);
        return copy;
    }

    void free_all() {
        for (void *allocation : all)
            HANDLE_ERROR(cudaFree(allocation));
        all.clear();
    }
};

// An output that is watched, as demo.h describes, and its copy on the host.
template <typename Value> struct Result {
    std::vector<Value> on_host;
    Value *on_device;

    Result(DeviceArrays &device, size_t count) : on_host(count) {
        const size_t bytes = count * sizeof(Value);
        on_device = (Value *)demo_watch_also(device.room_for<char>(demo_with_guards(bytes)),
                                             on_host.data(), bytes);
    }

    const Value *fetch() {
        HANDLE_ERROR(cudaMemcpy(on_host.data(), on_device, on_host.size() * sizeof(Value),
                                cudaMemcpyDeviceToHost));
        return on_host.data();
    }
};
