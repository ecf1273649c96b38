// An animation whose frames are drawn into host memory: RGBA bytes, with row 0 at the bottom.
#ifndef LADDER_CPU_ANIM_H
#define LADDER_CPU_ANIM_H

#include "book/bitmap.h"

// LadderAnimation adds width, height, dataBlock, image_size() and click_drag().
struct CPUAnimBitmap : LadderAnimation {
    unsigned char *pixels;
    void (*fAnim)(void *, int);

    CPUAnimBitmap(int picture_width, int picture_height, void *data = NULL)
        : LadderAnimation(picture_width, picture_height, data),
          pixels(display_allocate(width, height)), fAnim(NULL) {}
    CPUAnimBitmap(const CPUAnimBitmap &) = delete;
    CPUAnimBitmap &operator=(const CPUAnimBitmap &) = delete;
    ~CPUAnimBitmap() {
        free(pixels);
    }

    unsigned char *get_ptr() const {
        return pixels;
    }

    // Calls `frame` with ticks 1, 2, ..., for a window, or for a file if there is no display.
    __attribute__((noreturn)) void anim_and_exit(void (*frame)(void *, int tick),
                                                 void (*on_exit)(void *)) {
        fAnim = frame;
        play(pixels, draw, on_exit);
    }

    static void draw(void *self, int tick) {
        const CPUAnimBitmap *bitmap =
            static_cast<CPUAnimBitmap *>(static_cast<LadderAnimation *>(self));
        if (bitmap->fAnim) bitmap->fAnim(bitmap->dataBlock, tick);
        ladder_check_before_showing();
    }
};

#endif
