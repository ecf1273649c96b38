// OpenGL's buffers, by copying. It uses the OpenGL that the program has loaded.
#include <dlfcn.h>
#include <stdlib.h>

#include "runtime/call.h"

// A binding point that draws nothing.
enum { GL_COPY_READ_BUFFER = 0x8F36, GL_BUFFER_SIZE = 0x8764 };

struct cudaGraphicsResource {
    unsigned buffer, flags;
    size_t bytes;
    void *mapped;
};

static struct {
    unsigned char (*is_buffer)(unsigned buffer);
    void (*bind)(unsigned target, unsigned buffer);
    void (*get)(unsigned name, int *value);
    void (*get_of_buffer)(unsigned target, unsigned name, int *value);
    void (*read)(unsigned target, ptrdiff_t offset, ptrdiff_t bytes, void *to);
    void (*write)(unsigned target, ptrdiff_t offset, ptrdiff_t bytes, const void *from);
} gl;

static bool find_opengl(void) {
    void *(*find)(const char *) = dlsym(RTLD_DEFAULT, "glXGetProcAddressARB");
    if (!find) find = dlsym(RTLD_DEFAULT, "eglGetProcAddress");
    if (!find) return false;
    gl.is_buffer = find("glIsBuffer");
    gl.bind = find("glBindBuffer");
    gl.get = find("glGetIntegerv");
    gl.get_of_buffer = find("glGetBufferParameteriv");
    gl.read = find("glGetBufferSubData");
    gl.write = find("glBufferSubData");
    return true;
}

// Returns the buffer that was bound.
static unsigned bind_buffer(unsigned buffer) {
    int before = 0;
    gl.get(GL_COPY_READ_BUFFER, &before);
    gl.bind(GL_COPY_READ_BUFFER, buffer);
    return (unsigned)before;
}

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer,
                                         unsigned flags) {
    API_CALL();
    if (!resource) return call_fail_on_null();
    if (!find_opengl() || !gl.is_buffer(buffer))
        return call_fail(cudaErrorInvalidValue,
                         "%u is no OpenGL buffer. Create the window first, and then the buffer.",
                         buffer);
    *resource = zeroed(1, sizeof **resource);
    **resource = (struct cudaGraphicsResource){.buffer = buffer, .flags = flags};
    return cudaSuccess;
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource) {
    API_CALL();
    if (!resource) return call_fail(cudaErrorInvalidResourceHandle, "Register the buffer first.");
    TRY(cudaFree(resource->mapped));
    free(resource);
    return cudaSuccess;
}

cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned flags) {
    API_CALL();
    if (!resource) return call_fail(cudaErrorInvalidResourceHandle, "Register the buffer first.");
    resource->flags = flags;
    return cudaSuccess;
}

static cudaError_t map(cudaGraphicsResource_t resource, cudaStream_t stream) {
    if (resource->mapped)
        return call_fail(cudaErrorAlreadyMapped, "Unmap the buffer before mapping it again.");
    int bytes = 0;
    const unsigned before = bind_buffer(resource->buffer);
    gl.get_of_buffer(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
    void *contents = zeroed(resource->bytes = (size_t)bytes, 1);
    gl.read(GL_COPY_READ_BUFFER, 0, bytes, contents);
    bind_buffer(before);
    cudaError_t status = cudaMalloc(&resource->mapped, resource->bytes);
    if (!status)
        status = cudaMemcpyAsync(resource->mapped, contents, resource->bytes,
                                 cudaMemcpyHostToDevice, stream);
    free(contents);
    return status;
}

static cudaError_t unmap(cudaGraphicsResource_t resource, cudaStream_t stream) {
    if (!resource->mapped)
        return call_fail(cudaErrorNotMapped, "Call cudaGraphicsMapResources first.");
    void *contents = zeroed(resource->bytes, 1), *mapped = resource->mapped;
    const cudaError_t status =
        cudaMemcpyAsync(contents, mapped, resource->bytes, cudaMemcpyDeviceToHost, stream);
    const unsigned before = bind_buffer(resource->buffer);
    if (!status && resource->flags != cudaGraphicsMapFlagsReadOnly)
        gl.write(GL_COPY_READ_BUFFER, 0, (ptrdiff_t)resource->bytes, contents);
    bind_buffer(before);
    free(contents);
    resource->mapped = NULL;
    return status ? status : cudaFreeAsync(mapped, stream);
}

static cudaError_t for_each(cudaError_t (*act)(cudaGraphicsResource_t, cudaStream_t), int count,
                            cudaGraphicsResource_t *resources, cudaStream_t stream) {
    for (int i = 0; i < count; i++)
        TRY(resources && resources[i]
                ? act(resources[i], stream)
                : call_fail(cudaErrorInvalidResourceHandle, "Register the buffer first."));
    return cudaSuccess;
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources,
                                     cudaStream_t stream) {
    API_CALL();
    return for_each(map, count, resources, stream);
}

cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources,
                                       cudaStream_t stream) {
    API_CALL();
    return for_each(unmap, count, resources, stream);
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void **pointer, size_t *bytes,
                                                 cudaGraphicsResource_t resource) {
    API_CALL();
    if (!pointer) return call_fail_on_null();
    if (!resource || !resource->mapped)
        return call_fail(cudaErrorNotMapped, "Call cudaGraphicsMapResources first.");
    *pointer = resource->mapped;
    if (bytes) *bytes = resource->bytes;
    return cudaSuccess;
}
