// The code that CPUBitmap, CPUAnimBitmap and GPUAnimBitmap share.
#ifndef LADDER_BITMAP_H
#define LADDER_BITMAP_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../display/display.h"
#include "errors.h"

#ifdef __cplusplus
#include <iostream> // the book's programs count on getting it from here

// An animation, whose every frame is checked for a launch that failed unnoticed.
struct LadderAnimation {
    int width, height;
    void *dataBlock;
    void (*clickDrag)(void *, int, int, int, int);
    void (*animExit)(void *);

    LadderAnimation(int picture_width, int picture_height, void *data)
        : width(picture_width), height(picture_height), dataBlock(data), clickDrag(NULL),
          animExit(NULL) {}

    long image_size() const {
        return 4L * width * height;
    }

    void click_drag(void (*on_drag)(void *, int x0, int y0, int x1, int y1)) {
        clickDrag = on_drag;
    }

    // `draw` gets this object, and leaves the frame in `pixels`.
    __attribute__((noreturn)) void play(unsigned char *pixels, void (*draw)(void *, int),
                                        void (*on_exit)(void *)) {
        animExit = on_exit;
        ladder_check_before_showing();
        const DisplayShow show = {{pixels, width, height}, this, draw, forward_exit, forward_drag};
        display_show_and_exit(&show);
    }

    static void forward_exit(void *self) {
        const LadderAnimation *animation = static_cast<LadderAnimation *>(self);
        if (animation->animExit) animation->animExit(animation->dataBlock);
    }

    static void forward_drag(void *self, int x0, int y0, int x1, int y1) {
        const LadderAnimation *animation = static_cast<LadderAnimation *>(self);
        if (animation->clickDrag) animation->clickDrag(animation->dataBlock, x0, y0, x1, y1);
    }
};
#endif

#endif
