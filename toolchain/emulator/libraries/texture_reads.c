// A kernel's reads of a texture: addressing, conversion and filtering.
#include <math.h>
#include <string.h>

#include "device/instrumentation/accesses.h"
#include "device/threads/call_stack.h"
#include "events/finding.h"
#include "support/narrow_floats.h"

// The hardware keeps 8 bits of a position between two texels.
enum { WEIGHT_BITS = 8, WEIGHT_STEPS = 1 << WEIGHT_BITS };

static int64_t rounded_down(double x) {
    if (!(fabs(x) < 1e11)) return x > 0 ? (int64_t)1e11 : x < 0 ? (int64_t)-1e11 : 0;
    return (int64_t)x - ((double)(int64_t)x > x);
}

static const EmuTexture *live(unsigned long long handle, const void *code) {
    const EmuTexture *texture = (const EmuTexture *)(uintptr_t)handle;
    if (handle > 1 << 16 && texture->mark == EMU_LIVE_TEXTURE) return texture;
    finding_begin(FATAL, "no such texture or surface", at_code(code));
    finding_end_fatal(
        "Create or bind it before the launch, and destroy it only after the last one.");
}

// A GPU answers a fetch of the wrong kind with zeros.
static bool suits(const EmuTexture *texture, int coordinates, const void *code) {
    if (texture->coordinates == coordinates) return true;
    if (!is_observed() || !finding_begin(WARNING, "texture fetch of the wrong kind", at_code(code)))
        return false;
    finding_say("The texture is over %s, so this fetch gives 0.",
                texture->coordinates == 0   ? "linear memory"
                : texture->coordinates == 3 ? "a 3D array"
                                            : "pitched memory or an array");
    finding_end(texture->coordinates == 0   ? "Use tex1Dfetch, with an integer index."
                : texture->coordinates == 3 ? "Use tex3D."
                                            : "Use tex1D or tex2D.");
    return false;
}

void emu_check_texel_type(unsigned long long handle, bool is_real) {
    const EmuTexture *texture = live(handle, CALLER);
    const bool gives_reals = texture->format.f == cudaChannelFormatKindFloat ||
                             texture->how.readMode == cudaReadModeNormalizedFloat;
    if (is_real == gives_reals ||
        !finding_begin(WARNING, "texture fetch of the wrong type", at_code(CALLER)))
        return;
    finding_say("The texture gives %s, and their bits are read as %s.",
                gives_reals ? "floats" : "integers", is_real ? "floats" : "integers");
    finding_end("Fetch the type of its channel descriptor. With cudaReadModeNormalizedFloat, that "
                "is float.");
}

static char *texel_at(const EmuTexture *texture, const int at[3]) {
    return texture->texels +
           ((size_t)at[2] * (size_t)texture->sizes[1] + (size_t)at[1]) * texture->pitch +
           (size_t)at[0] * texture->texel_bytes;
}

static inline EmuTexel read_texel(const EmuTexture *texture, const int at[3], const void *code) {
    const char *texel = texel_at(texture, at);
    if (current_stack) access_observe_texel(texel, texture->texel_bytes, code);
    const int bits = texture->format.x,
              is_signed = texture->format.f == cudaChannelFormatKindSigned;
    EmuTexel wide = {{0}};
    if (bits == 32 && texture->texel_bytes == 4) return memcpy(&wide, texel, 4), wide;
    for (size_t i = 0; i * (size_t)bits < 8 * texture->texel_bytes; i++) {
        memcpy(&wide.whole[i], texel + i * (size_t)bits / 8, (size_t)bits / 8);
        if (bits == 32) continue;
        if (is_signed && wide.whole[i] >> (bits - 1)) wide.whole[i] -= 1 << bits;
        if (texture->format.f == cudaChannelFormatKindFloat)
            wide.real[i] = widened((uint16_t)wide.whole[i], half_format);
        else if (texture->how.readMode == cudaReadModeNormalizedFloat)
            wide.real[i] = fmaxf((float)wide.whole[i] / (float)((1 << (bits - is_signed)) - 1), -1);
    }
    return wide;
}

// Returns -1 for the border. Only normalized coordinates wrap or mirror.
static int addressed(const EmuTexture *texture, int axis, int i) {
    const int size = texture->sizes[axis];
    const enum cudaTextureAddressMode mode = texture->how.addressMode[axis];
    if (i >= 0 && i < size) return i;
    if (mode == cudaAddressModeBorder) return -1;
    if (mode == cudaAddressModeClamp || !texture->how.normalizedCoords) return i < 0 ? 0 : size - 1;
    if (mode == cudaAddressModeWrap) return (i % size + size) % size;
    const int folded = (i < 0 ? -1 - i : i) % (2 * size);
    return folded < size ? folded : 2 * size - 1 - folded;
}

static inline EmuTexel read_corner(const EmuTexture *texture, int dimensions, const int first[3],
                                   int corner, const void *code) {
    int at[3] = {0, 0, first[2]};
    for (int axis = 0; axis < dimensions; axis++) {
        at[axis] = addressed(texture, axis, first[axis] + (corner >> axis & 1));
        if (at[axis] >= 0) continue;
        EmuTexel border;
        memcpy(&border, texture->how.borderColor, sizeof border);
        return border;
    }
    return read_texel(texture, at, code);
}

// Turns a direction into a place on one of the cube's six faces.
static void project_on_cube(float place[3]) {
    const float x = place[0], y = place[1], z = place[2];
    const int axis = fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y) ? 2 : fabsf(y) >= fabsf(x);
    const float length = fabsf(place[axis]), sign = place[axis] < 0 ? -1 : 1;
    place[0] = ((axis == 0 ? -sign * z : axis == 1 ? x : sign * x) / length + 1) / 2;
    place[1] = ((axis == 1 ? sign * z : -y) / length + 1) / 2;
    place[2] = (float)(2 * axis + (sign < 0));
}

EmuTexel emu_texture_sample(cudaTextureObject_t handle, int dimensions, float x, float y, float z) {
    const EmuTexture *texture = live(handle, CALLER);
    if (current_stack) ANNOUNCE_IN(emu_block, texture_read, CALLER);
    if (!suits(texture, dimensions == 3 ? 3 : 2, CALLER)) return (EmuTexel){{0}};
    const bool filters = texture->how.filterMode == cudaFilterModeLinear, is_cube = dimensions == 0;
    float place[3] = {x, y, z}, weights[3] = {0};
    if (is_cube) project_on_cube(place);
    dimensions = is_cube ? 2 : LESSER(dimensions, 3);
    int first[3] = {0, 0, (int)LESSER(rounded_down(GREATER(place[2], 0)), texture->sizes[2] - 1)};
    for (int axis = 0; axis < dimensions; axis++) {
        const double scale = texture->how.normalizedCoords || is_cube ? texture->sizes[axis] : 1;
        const double position = place[axis] * scale - (filters ? 0.5 - 0.5 / WEIGHT_STEPS : 0);
        const int64_t steps = rounded_down(position * WEIGHT_STEPS);
        first[axis] = (int)(steps >> WEIGHT_BITS);
        weights[axis] = (float)(steps & (WEIGHT_STEPS - 1)) / WEIGHT_STEPS;
    }
    if (!filters) return read_corner(texture, dimensions, first, 0, CALLER);

    EmuTexel sum = {{0}};
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        float weight = 1;
        for (int axis = 0; axis < dimensions; axis++)
            weight *= corner >> axis & 1 ? weights[axis] : 1 - weights[axis];
        if (weight == 0) continue;
        const EmuTexel texel = read_corner(texture, dimensions, first, corner, CALLER);
        for (int i = 0; i < 4; i++)
            sum.real[i] += weight * texel.real[i];
    }
    return sum;
}

EmuTexel emu_texture_fetch(cudaTextureObject_t handle, int index) {
    const EmuTexture *texture = live(handle, CALLER);
    if (current_stack) ANNOUNCE_IN(emu_block, texture_read, CALLER);
    return suits(texture, 0, CALLER) && index >= 0 && index < texture->sizes[0]
               ? read_texel(texture, (int[]){index, 0, 0}, CALLER)
               : (EmuTexel){{0}};
}

void *emu_surface_address(cudaSurfaceObject_t handle, size_t bytes, int x_bytes, int y, int z,
                          enum cudaSurfaceBoundaryMode mode) {
    const EmuTexture *surface = live(handle, CALLER);
    const int last[3] = {(int)(surface->pitch - bytes), surface->sizes[1] - 1,
                         surface->sizes[2] - 1};
    int at[3] = {x_bytes, y, z};
    bool is_outside = false;
    for (int axis = 0; axis < 3; axis++) {
        is_outside |= at[axis] < 0 || at[axis] > last[axis];
        at[axis] = GREATER(LESSER(at[axis], last[axis]), 0);
    }
    if ((is_outside && mode == cudaBoundaryModeTrap) || x_bytes % (int)bytes) {
        finding_begin(FATAL, is_outside ? "out of bounds in a surface" : "misaligned access",
                      at_code(CALLER));
        finding_say("It uses byte %d of row %d, in %d rows of %zu bytes.", x_bytes, y,
                    surface->sizes[1], surface->pitch);
        finding_end_fatal(
            "A surface's x counts bytes: give column * sizeof(element), and guard the edges.");
    }
    return is_outside && mode == cudaBoundaryModeZero
               ? NULL
               : texel_at(surface, (int[]){0, at[1], at[2]}) + at[0];
}
