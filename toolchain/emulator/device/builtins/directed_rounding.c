// Arithmetic in another mode than the kernel's own.
#include <emu/core.h>
#include <fenv.h>
#include <math.h>

#include "device/threads/float_mode.h"

#define RESULT(operation, a, b, c, root, fused)                                                    \
    ((operation) == '+'   ? (a) + (b)                                                              \
     : (operation) == '-' ? (a) - (b)                                                              \
     : (operation) == '*' ? (a) * (b)                                                              \
     : (operation) == '/' ? (a) / (b)                                                              \
     : (operation) == 's' ? root(a)                                                                \
                          : fused(a, b, c))

// Being volatile keeps the arithmetic between the two changes of mode.
double emu_directed(char operation, int side, size_t bytes, double a, double b, double c) {
    volatile double x = a, y = b, z = c, result;
    fesetround(side < 0 ? FE_DOWNWARD : side > 0 ? FE_UPWARD : FE_TOWARDZERO);
    if (bytes == sizeof(float))
        result = RESULT(operation, (float)x, (float)y, (float)z, sqrtf, fmaf);
    else
        result = RESULT(operation, x, y, z, sqrt, fma);
    fesetround(FE_TONEAREST);
    return result;
}

double emu_unflushed(char operation, double a, double b, double c) {
    volatile double x = a, y = b, z = c, result;
    const FloatMode mode = float_mode();
    float_mode_set(mode & ~(FloatMode)FLUSHING);
    result = RESULT(operation, x, y, z, sqrt, fma);
    float_mode_set(mode);
    return result;
}
