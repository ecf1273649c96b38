// Animates a ripple, with one launch for each frame.
//
//   ladder ripple/ripple.cu
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/book.h"
#include "common/cpu_anim.h"

#define SIDE 1024

__global__ void ripple(uchar4 *pixels, float phase) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= SIDE || y >= SIDE) return;
    const int dx = x - SIDE / 2, dy = y - SIDE / 2;
    const float d = sqrtf(dx * dx + dy * dy);
    const unsigned char grey = 128 + 127 * cosf(d / 10 - phase) / (d / 10 + 1);
    pixels[y * SIDE + x] = make_uchar4(grey, grey, grey, 255);
}

// What the two callbacks need. The bitmap hands it to them as a void pointer.
struct Animation {
    uchar4 *device_pixels, *pixels;
};

// The bitmap calls this for each frame, with ticks 1, 2, 3 and so on.
void draw_frame(void *data, int tick) {
    const Animation *animation = (Animation *)data;
    const float phase = fmod(tick / 7.0, 2 * M_PI);
    const dim3 block(16, 16);
    const dim3 grid((SIDE + block.x - 1) / block.x, (SIDE + block.y - 1) / block.y);
    ripple<<<grid, block>>>(animation->device_pixels, phase);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(animation->pixels, animation->device_pixels,
                            SIDE * SIDE * sizeof(uchar4), cudaMemcpyDeviceToHost));
}

// And this, once, at the end.
void clean_up(void *data) {
    HANDLE_ERROR(cudaFree(((Animation *)data)->device_pixels));
}

// A tiny error in the cosine can cross a whole number, so a pixel may be one level off.
int count_wrong_pixels(const uchar4 *pixels, int tick) {
    int wrong = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double d = hypot(x - SIDE / 2.0, y - SIDE / 2.0);
            const int grey = 128 + 127 * cos(d / 10 - tick / 7.0) / (d / 10 + 1);
            const uchar4 p = pixels[y * SIDE + x];
            if (abs(p.x - grey) > 1 || p.y != p.x || p.z != p.x || p.w != 255) wrong++;
        }
    }
    return wrong;
}

int main(void) {
    Animation animation;
    CPUAnimBitmap bitmap(SIDE, SIDE, &animation);
    animation.pixels = (uchar4 *)bitmap.get_ptr();
    HANDLE_ERROR(cudaMalloc(&animation.device_pixels, bitmap.image_size())); // once, for all frames

    draw_frame(&animation, 1);
    const int wrong = count_wrong_pixels(animation.pixels, 1);
    printf("%d of %d pixels differ from the CPU's\n", wrong, SIDE * SIDE);
    if (wrong > 0) return 1;

    bitmap.anim_and_exit(draw_frame, clean_up); // in a window, or in ripple.png with no display
}
