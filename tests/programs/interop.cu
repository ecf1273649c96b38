// A kernel fills an OpenGL buffer, and OpenGL reads it back.
#define GL_GLEXT_PROTOTYPES
#include <GL/freeglut.h>
#include <cuda_gl_interop.h>

#include "common/book.h"

__global__ void add_index(int *values) {
    values[threadIdx.x] += (int)threadIdx.x;
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    glutCreateWindow("interop");
    int values[3] = {10, 20, 30}, *mapped;
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof values, values, GL_DYNAMIC_DRAW);

    cudaGraphicsResource *resource;
    size_t bytes;
    HANDLE_ERROR(cudaGraphicsGLRegisterBuffer(&resource, buffer, cudaGraphicsRegisterFlagsNone));
    HANDLE_ERROR(cudaGraphicsMapResources(1, &resource));
    HANDLE_ERROR(cudaGraphicsResourceGetMappedPointer((void **)&mapped, &bytes, resource));
    add_index<<<1, 3>>>(mapped);
    HANDLE_ERROR(cudaGraphicsUnmapResources(1, &resource));
    HANDLE_ERROR(cudaGraphicsUnregisterResource(resource));
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof values, values);
    printf("%zu %d %d %d\n", bytes, values[0], values[1], values[2]);
}
