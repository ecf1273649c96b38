#include "show.h"

#include <stdlib.h>

#include "../base/console.h"

DisplaySettings display_settings;

unsigned char *display_allocate(int width, int height) {
    if (width < 1 || height < 1)
        console_fail(EXIT_FAILURE, "a picture cannot be %d by %d pixels", width, height);
    unsigned char *pixels = calloc((size_t)width * (size_t)height, 4);
    if (!pixels)
        console_fail(EXIT_FAILURE, "no memory for a picture of %d by %d pixels", width, height);
    return pixels;
}
