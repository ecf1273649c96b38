// Inputs that come from a file, and so bring their own size.
#include <png.h>
#include <stdlib.h>

#include "options.h"
#include "state.h"

static png_image image = {.version = PNG_IMAGE_VERSION};
static const char *image_path;

void demo_set_count(size_t count) {
    static bool is_from_file;
    if (demo_run.size_given && !is_from_file)
        demo_refuse("--input has its own size, so it cannot go with --size");
    demo_run.settings.count = count;
    demo_run.size_given = is_from_file = true; // so that --bench does not halve it
}

static _Noreturn void refuse_image(void) {
    demo_refuse("cannot read %s as a PNG: %s", image_path, image.message);
}

void demo_size_from_png(const char *path) {
    image_path = path;
    if (!png_image_begin_read_from_file(&image, path)) refuse_image();
    if (image.width > MAX_SIDE || image.height > MAX_SIDE)
        demo_refuse("%s is %ux%u pixels, and a side may be at most %d", path, image.width,
                    image.height, MAX_SIDE);
    demo_set_count((size_t)image.width * image.height);
    demo_run.settings.width = (int)image.width;
    demo_run.settings.height = (int)image.height;
}

float *demo_read_png(void) {
    const size_t count = demo_run.settings.count;
    const png_color white = {255, 255, 255}; // behind whatever is transparent
    unsigned char *bytes = demo_malloc(count);
    image.format = PNG_FORMAT_GRAY;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (!png_image_finish_read(&image, &white, bytes, -(png_int_32)image.width, NULL))
        refuse_image();
    float *greys = demo_malloc(count * sizeof *greys);
    for (size_t i = 0; i < count; i++)
        greys[i] = (float)bytes[i] / 255;
    free(bytes);
    return greys;
}
