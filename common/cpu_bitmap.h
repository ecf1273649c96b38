// A still picture in host memory: RGBA bytes, with row 0 at the bottom.
#ifndef LADDER_CPU_BITMAP_H
#define LADDER_CPU_BITMAP_H

#include "book/bitmap.h"

struct CPUBitmap {
    unsigned char *pixels;
    int x, y; // the width and the height
    void *dataBlock;

    CPUBitmap(int width, int height, void *data = NULL)
        : pixels(display_allocate(width, height)), x(width), y(height), dataBlock(data) {}
    CPUBitmap(const CPUBitmap &) = delete;
    CPUBitmap &operator=(const CPUBitmap &) = delete;
    ~CPUBitmap() {
        free(pixels);
    }

    unsigned char *get_ptr() const {
        return pixels;
    }

    long image_size() const {
        return 4L * x * y;
    }

    // In a window, or in a file if there is no display. `on_exit` runs only if dataBlock is set.
    __attribute__((noreturn)) void display_and_exit(void (*on_exit)(void *) = NULL) {
        ladder_check_before_showing();
        const DisplayShow show = {
            {pixels, x, y}, dataBlock, NULL, dataBlock ? on_exit : NULL, NULL};
        display_show_and_exit(&show);
    }
};

#endif
