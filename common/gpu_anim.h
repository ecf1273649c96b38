// An animation whose frames are drawn into device memory. Each is copied to the host to be shown,
// because OpenGL interop fails under WSL, and where another GPU drives the screen.
#ifndef LADDER_GPU_ANIM_H
#define LADDER_GPU_ANIM_H

#include "book/bitmap.h"

// LadderAnimation adds width, height, dataBlock, image_size() and click_drag().
struct GPUAnimBitmap : LadderAnimation {
    unsigned char *host_pixels;
    uchar4 *device_pixels;
    void (*fAnim)(uchar4 *, void *, int);

    GPUAnimBitmap(int picture_width, int picture_height, void *data = NULL)
        : LadderAnimation(picture_width, picture_height, data), host_pixels(NULL),
          device_pixels(NULL), fAnim(NULL) {}

    // Calls `frame` with ticks 1, 2, ..., for a window, or for a file if there is no display.
    __attribute__((noreturn)) void anim_and_exit(void (*frame)(uchar4 *pixels, void *, int tick),
                                                 void (*on_exit)(void *)) {
        fAnim = frame;
        host_pixels = display_allocate(width, height);
        LADDER_CHECK(cudaMalloc((void **)&device_pixels, (size_t)image_size()));
        LADDER_CHECK(cudaMemset(device_pixels, 0, (size_t)image_size()));
        play(host_pixels, draw, on_exit);
    }

    static void draw(void *self, int tick) {
        const GPUAnimBitmap *bitmap =
            static_cast<GPUAnimBitmap *>(static_cast<LadderAnimation *>(self));
        if (bitmap->fAnim) bitmap->fAnim(bitmap->device_pixels, bitmap->dataBlock, tick);
        ladder_check_before_showing();
        LADDER_CHECK(cudaMemcpy(bitmap->host_pixels, bitmap->device_pixels,
                                (size_t)bitmap->image_size(), cudaMemcpyDeviceToHost));
    }
};

#endif
