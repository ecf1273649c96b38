// Textures, surfaces, and the books' texture references.
#include "common/book.h"

enum { WIDTH = 8, HEIGHT = 4 };

texture<float> old_line;
texture<float, 2> old_plane;

__global__ void sample(cudaTextureObject_t plane, float scale_x, float scale_y) {
    const float places[][2] = {{0.5f, 0.5f},  {2.75f, 1.5f}, {3, 2},
                               {-1.5f, 0.5f}, {9.25f, 5.5f}, {8, 3.5f}};
    for (const float *place : places)
        printf(" %g", tex2D<float>(plane, place[0] * scale_x, place[1] * scale_y));
    printf("\n");
}

__global__ void others(cudaTextureObject_t bytes, cudaTextureObject_t scaled,
                       cudaTextureObject_t volume, cudaTextureObject_t cube) {
    const uchar4 texel = tex1Dfetch<uchar4>(bytes, 1);
    printf("%d %d, past the end %d, scaled %.5f\n", texel.z, texel.w,
           tex1Dfetch<uchar4>(bytes, 99).w, tex1Dfetch<float4>(scaled, 1).w);
    printf("volume %g\n", tex3D<float>(volume, 1, 1.5f, 2.25f));
    const float signs[] = {-1, 1};
    for (const float sign : signs)
        printf("cube %g %g %g\n", texCubemap<float>(cube, sign, 0.3f, 0.6f),
               texCubemap<float>(cube, 0.3f, sign, -0.6f),
               texCubemap<float>(cube, -0.3f, 0.6f, sign));
}

__global__ void paint(cudaSurfaceObject_t surface) {
    surf2Dwrite(100 + surf2Dread<float>(surface, 4, 1), surface, 0, 0);
    surf2Dwrite(1.0f, surface, 400, 0, cudaBoundaryModeZero);
    printf("surface %g %g\n", surf2Dread<float>(surface, 400, 2, cudaBoundaryModeClamp),
           surf2Dread<float>(surface, 0, -1, cudaBoundaryModeZero));
}

__global__ void by_reference() {
    printf("references %g %g %g\n", tex1Dfetch(old_line, 3), tex2D(old_plane, 0, 0),
           tex2D(old_plane, 20, 1));
}

static float values[WIDTH * HEIGHT];

static cudaResourceDesc array_of(cudaExtent extent, unsigned flags) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {};
    HANDLE_ERROR(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr =
        make_cudaPitchedPtr(values, extent.width * sizeof(float), extent.width, extent.height);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(extent.width, extent.height, extent.depth ? extent.depth : 1);
    copy.kind = cudaMemcpyHostToDevice;
    HANDLE_ERROR(cudaMemcpy3D(&copy));
    return resource;
}

static cudaTextureObject_t texture_of(const cudaResourceDesc &resource, int filter, int mode = 1,
                                      int normalized = 0, int read = 0) {
    cudaTextureDesc how = {};
    for (auto &axis : how.addressMode)
        axis = (cudaTextureAddressMode)mode;
    how.filterMode = (cudaTextureFilterMode)filter;
    how.readMode = (cudaTextureReadMode)read;
    how.normalizedCoords = normalized;
    cudaTextureObject_t made;
    HANDLE_ERROR(cudaCreateTextureObject(&made, &resource, &how, NULL));
    return made;
}

int main() {
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        values[i] = (float)(i + 1);
    const cudaResourceDesc plane =
        array_of(make_cudaExtent(WIDTH, HEIGHT, 0), cudaArraySurfaceLoadStore);
    for (int filter = 0; filter < 2; filter++) {
        for (int mode = 0; mode < 4; mode++) {
            sample<<<1, 1>>>(texture_of(plane, filter, mode), 1, 1);
            sample<<<1, 1>>>(texture_of(plane, filter, mode, 1), 1.0f / WIDTH, 1.0f / HEIGHT);
        }
    }

    float *memory;
    HANDLE_ERROR(cudaMalloc(&memory, sizeof values));
    HANDLE_ERROR(cudaMemcpy(memory, values, sizeof values, cudaMemcpyHostToDevice));
    cudaResourceDesc line = {};
    line.resType = cudaResourceTypeLinear;
    line.res.linear = {memory, cudaCreateChannelDesc<uchar4>(), sizeof values};
    others<<<1, 1>>>(texture_of(line, 0), texture_of(line, 0, 1, 0, cudaReadModeNormalizedFloat),
                     texture_of(array_of(make_cudaExtent(2, 4, 4), 0), 1),
                     texture_of(array_of(make_cudaExtent(2, 2, 6), cudaArrayCubemap), 0, 1, 1));

    cudaSurfaceObject_t surface;
    HANDLE_ERROR(cudaCreateSurfaceObject(&surface, &plane));
    paint<<<1, 1>>>(surface);
    HANDLE_ERROR(cudaBindTexture(NULL, old_line, memory, sizeof values));
    old_plane.filterMode = cudaFilterModePoint;
    HANDLE_ERROR(cudaBindTextureToArray(old_plane, plane.res.array.array));
    by_reference<<<1, 1>>>();
    HANDLE_ERROR(cudaUnbindTexture(old_line));
    HANDLE_ERROR(cudaDeviceSynchronize());
}
