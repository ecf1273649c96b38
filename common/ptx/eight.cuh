// Eight neighbours in an array, which a thread loads or stores at once, and works on as floats.
#pragma once

#include "mma.cuh"

template <typename Value> struct Eight;

template <> struct __align__(16) Eight<float> {
    float values[8];

    DEVICE_INLINE float operator[](int i) const {
        return values[i];
    }

    static DEVICE_INLINE Eight of(Eight floats) {
        return floats;
    }
};

// They stay in pairs, so that they take four registers. A bfloat16 is the top half of a float.
template <> struct __align__(16) Eight<bf16> {
    unsigned pairs[4];

    DEVICE_INLINE float operator[](int i) const {
        return __uint_as_float(i % 2 ? pairs[i / 2] & 0xFFFF0000 : pairs[i / 2] << 16);
    }

    static DEVICE_INLINE Eight of(Eight<float> f) {
        return {
            {pair_of(f[0], f[1]), pair_of(f[2], f[3]), pair_of(f[4], f[5]), pair_of(f[6], f[7])}};
    }
};

// The address must be a multiple of 16.
template <typename Value> static DEVICE_INLINE Eight<Value> load_eight(const Value *from) {
    return *reinterpret_cast<const Eight<Value> *>(from);
}

template <typename Value> static DEVICE_INLINE void store_eight(Value *to, Eight<float> floats) {
    *reinterpret_cast<Eight<Value> *>(to) = Eight<Value>::of(floats);
}
