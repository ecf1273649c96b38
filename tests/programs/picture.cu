// A book-style picture: a struct with __device__ operators, one block a pixel, and a CPUBitmap.
#include "../common/book.h"
#include "../common/cpu_bitmap.h"

#define WIDTH 120
#define HEIGHT 80

// Whole numbers, so that no rounding can differ between devices.
struct Gaussian {
    int re, im;
    __device__ Gaussian(int a, int b) : re(a), im(b) {}
    __device__ Gaussian operator*(const Gaussian &other) const {
        return Gaussian(re * other.re - im * other.im, re * other.im + im * other.re);
    }
};

__global__ void paint(unsigned char *pixels) {
    const Gaussian z(blockIdx.x, blockIdx.y), square = z * z;
    unsigned char *pixel = pixels + (size_t)4 * (blockIdx.y * gridDim.x + blockIdx.x);
    pixel[0] = square.re & 255;
    pixel[1] = square.im & 255;
    pixel[2] = 3 * blockIdx.y; // and alpha is left unset
}

static void finish(void *data) {
    printf("exit with %s\n", (const char *)data);
}

int main(int argc, char **argv) {
    CPUBitmap bitmap(WIDTH, HEIGHT, argc > 1 ? argv[1] : NULL);
    unsigned char *pixels;
    HANDLE_ERROR(cudaMalloc((void **)&pixels, bitmap.image_size()));
    const int threads = argc > 2 ? 2000 : 1;
    paint<<<dim3(bitmap.x, bitmap.y), threads>>>(pixels);
    HANDLE_ERROR(cudaMemcpy(bitmap.get_ptr(), pixels, bitmap.image_size(), cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(pixels));
    bitmap.display_and_exit(finish);
}
