// The books' texture references, which CUDA 12 dropped, made of texture objects.
// ladder-cc includes this, and puts LADDER_TEXTURE for the word `texture` in a declaration.
#ifndef LADDER__TEXTURE_REFERENCES_H
#define LADDER__TEXTURE_REFERENCES_H

#ifdef __cplusplus
#include <cuda_runtime.h>

// The host keeps its settings in its own copy of a __device__ variable. The emulator has one copy.
#ifdef EMU_CUDA_RUNTIME_H
#define LADDER_TEXTURE __managed__ LadderTexture
#else
#define LADDER_TEXTURE __device__ LadderTexture
#pragma nv_diag_suppress 20091, 20092, 20094
#endif

// It starts as all zeros, and that must mean cudaAddressModeClamp.
struct LadderAddressMode {
    int flipped;
    void operator=(cudaTextureAddressMode mode) {
        flipped = mode ^ cudaAddressModeClamp;
    }
    operator cudaTextureAddressMode() const {
        return (cudaTextureAddressMode)(flipped ^ cudaAddressModeClamp);
    }
};

template <class Element> struct LadderAsFloats { typedef float Type; };
template <> struct LadderAsFloats<uchar4> { typedef float4 Type; };
template <> struct LadderAsFloats<uchar2> { typedef float2 Type; };
template <class Element, cudaTextureReadMode MODE> struct LadderTexel : LadderAsFloats<Element> {};
template <class Element> struct LadderTexel<Element, cudaReadModeElementType> {
    typedef Element Type;
};

template <class Element, int DIMENSIONS = 1, cudaTextureReadMode MODE = cudaReadModeElementType>
struct LadderTexture {
    typedef typename LadderTexel<Element, MODE>::Type Texel;
    cudaTextureObject_t object;
    int normalized;
    cudaTextureFilterMode filterMode;
    LadderAddressMode addressMode[3];

    static cudaChannelFormatDesc format() {
        return cudaCreateChannelDesc<Element>();
    }

    // The settings take effect here.
    cudaError_t bind(const cudaResourceDesc *resource, size_t *offset) {
        cudaTextureObject_t made = 0;
        cudaTextureDesc how = {};
        for (int axis = 0; axis < 3; axis++)
            how.addressMode[axis] = addressMode[axis];
        how.filterMode = filterMode;
        how.normalizedCoords = normalized;
        how.readMode = MODE;
        if (offset) *offset = 0;
        const cudaTextureObject_t old = object;
        cudaError_t status =
            resource ? cudaCreateTextureObject(&made, resource, &how, NULL) : cudaSuccess;
        if (!status) status = cudaMemcpyToSymbol(*this, &made, sizeof made);
        if (status) return status;
        object = made;
        return old ? cudaDestroyTextureObject(old) : cudaSuccess;
    }
};

template <class Texture>
cudaError_t cudaBindTexture(size_t *offset, Texture &texture, const void *memory,
                            const cudaChannelFormatDesc &format, size_t bytes = 1 << 28) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {(void *)memory, format, bytes};
    return texture.bind(&resource, offset);
}

template <class Texture>
cudaError_t cudaBindTexture(size_t *offset, Texture &texture, const void *memory,
                            size_t bytes = 1 << 28) {
    return cudaBindTexture(offset, texture, memory, Texture::format(), bytes);
}

template <class Texture>
cudaError_t cudaBindTexture2D(size_t *offset, Texture &texture, const void *memory,
                              const cudaChannelFormatDesc &format, size_t width, size_t height,
                              size_t pitch) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {(void *)memory, format, width, height, pitch};
    return texture.bind(&resource, offset);
}

template <class Texture>
cudaError_t cudaBindTexture2D(size_t *offset, Texture &texture, const void *memory, size_t width,
                              size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, texture, memory, Texture::format(), width, height, pitch);
}

template <class Texture>
cudaError_t cudaBindTextureToArray(Texture &texture, cudaArray_t array,
                                   const cudaChannelFormatDesc & = {}) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    return texture.bind(&resource, NULL);
}

template <class Texture> cudaError_t cudaUnbindTexture(Texture &texture) {
    return texture.bind(NULL, NULL);
}
template <class Texture> cudaError_t cudaUnbindTexture(Texture *texture) {
    return texture->bind(NULL, NULL);
}

#ifdef __CUDACC__
#define LADDER_FETCH(name, Coordinate)                                                             \
    template <class Element, int COORDINATES, cudaTextureReadMode MODE, class... Place>            \
    __device__ __attribute__((always_inline)) inline typename LadderTexel<Element, MODE>::Type     \
    name(const LadderTexture<Element, COORDINATES, MODE> &texture, Place... place) {               \
        return name<typename LadderTexel<Element, MODE>::Type>(texture.object,                     \
                                                               (Coordinate)place...);              \
    }
LADDER_FETCH(tex1Dfetch, int)
LADDER_FETCH(tex1D, float)
LADDER_FETCH(tex2D, float)
LADDER_FETCH(tex3D, float)
#undef LADDER_FETCH
#endif
#endif

#endif
