// Textures and surfaces, as C++ and kernels use them.
#ifndef EMU__TEXELS_H
#define EMU__TEXELS_H

#include <type_traits>

#include "../cuda_runtime_api.h"

namespace emu {

template <class T> auto channel_of(const T &texel, int) -> decltype(texel.x);
template <class T> T channel_of(const T &, long);
template <class T> using Channel = decltype(channel_of(T(), 0));

template <class T, size_t CHANNEL_BYTES = sizeof(Channel<T>)> constexpr int channels() {
    return sizeof(T) / CHANNEL_BYTES;
}

template <class T> EMU_INLINE T narrowed(const EmuTexel &wide) {
    T texel;
    for (int i = 0; i < channels<T>(); i++)
        ((Channel<T> *)&texel)[i] = std::is_integral<Channel<T>>::value ? (Channel<T>)wide.whole[i]
                                                                        : (Channel<T>)wide.real[i];
    return texel;
}

} // namespace emu

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc() {
    typedef emu::Channel<T> Channel;
    const int bits = 8 * sizeof(Channel), count = emu::channels<T>();
    return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
            !std::is_integral<Channel>::value ? cudaChannelFormatKindFloat
            : std::is_signed<Channel>::value  ? cudaChannelFormatKindSigned
                                              : cudaChannelFormatKindUnsigned};
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
    return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() {
    return cudaCreateChannelDescHalf();
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
    return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
    return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescNV12() {
    return {8, 8, 8, 0, cudaChannelFormatKindNV12};
}

#ifdef __CUDACC__
#include "core.h"

namespace emu {

template <class T> EMU_INLINE T fetched(cudaTextureObject_t handle, const EmuTexel &wide) {
    if (emu_this_pass == EMU_INSTRUMENTED_PASS)
        emu_check_texel_type(handle, !std::is_integral<Channel<T>>::value);
    return narrowed<T>(wide);
}

// The commonest fetch, without a call: a texel of the type that is asked for, inside the texture.
template <class T>
EMU_INLINE const T *plain_texel(cudaTextureObject_t handle, int coordinates, int x, int y) {
    const EmuTexture *texture = (const EmuTexture *)handle;
    return emu_this_pass != EMU_INSTRUMENTED_PASS && texture && texture->is_plain &&
                   texture->coordinates == coordinates && texture->texel_bytes == sizeof(T) &&
                   (unsigned)x < (unsigned)texture->sizes[0] &&
                   (unsigned)y < (unsigned)texture->sizes[1]
               ? (const T *)(texture->texels + y * texture->pitch) + x
               : nullptr;
}

} // namespace emu

template <class T> EMU_INLINE T tex1Dfetch(cudaTextureObject_t texture, int x) {
    const T *texel = emu::plain_texel<T>(texture, 0, x, 0);
    return texel ? *texel : emu::fetched<T>(texture, emu_texture_fetch(texture, x));
}

template <class T> EMU_INLINE T tex2D(cudaTextureObject_t texture, float x, float y) {
    const T *texel = x >= 0 && y >= 0 && x + y < 1e9f
                         ? emu::plain_texel<T>(texture, 2, (int)x, (int)y)
                         : nullptr;
    return texel ? *texel : emu::fetched<T>(texture, emu_texture_sample(texture, 2, x, y, 0));
}

template <class T> EMU_INLINE T tex1D(cudaTextureObject_t texture, float x) {
    return emu::fetched<T>(texture, emu_texture_sample(texture, 1, x, 0, 0));
}
template <class T> EMU_INLINE T tex3D(cudaTextureObject_t texture, float x, float y, float z) {
    return emu::fetched<T>(texture, emu_texture_sample(texture, 3, x, y, z));
}
template <class T> EMU_INLINE T tex1DLayered(cudaTextureObject_t texture, float x, int layer) {
    return emu::fetched<T>(texture, emu_texture_sample(texture, 1, x, 0, (float)layer));
}
template <class T>
EMU_INLINE T tex2DLayered(cudaTextureObject_t texture, float x, float y, int layer) {
    return emu::fetched<T>(texture, emu_texture_sample(texture, 2, x, y, (float)layer));
}
template <class T> EMU_INLINE T texCubemap(cudaTextureObject_t texture, float x, float y, float z) {
    return emu::fetched<T>(texture, emu_texture_sample(texture, 0, x, y, z));
}

#define EMU_UNWRAP(...) __VA_ARGS__
#define EMU_SURFACE(name, parameters, ...)                                                         \
    template <class T>                                                                             \
    EMU_INLINE T name##read(cudaSurfaceObject_t surface, EMU_UNWRAP parameters,                    \
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                 \
        const T *texel = (const T *)emu_surface_address(surface, sizeof(T), __VA_ARGS__, mode);    \
        return texel ? *texel : T();                                                               \
    }                                                                                              \
    template <class T>                                                                             \
    EMU_INLINE void name##read(T *value, cudaSurfaceObject_t surface, EMU_UNWRAP parameters,       \
                               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {              \
        const T *texel = (const T *)emu_surface_address(surface, sizeof(T), __VA_ARGS__, mode);    \
        *value = texel ? *texel : T();                                                             \
    }                                                                                              \
    template <class T>                                                                             \
    EMU_INLINE void name##write(T value, cudaSurfaceObject_t surface, EMU_UNWRAP parameters,       \
                                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {             \
        if (T *texel = (T *)emu_surface_address(surface, sizeof(T), __VA_ARGS__, mode))            \
            *texel = value;                                                                        \
    }
EMU_SURFACE(surf1D, (int x), x, 0, 0)
EMU_SURFACE(surf2D, (int x, int y), x, y, 0)
EMU_SURFACE(surf3D, (int x, int y, int z), x, y, z)
EMU_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
#undef EMU_SURFACE
#undef EMU_UNWRAP

#endif

#endif
