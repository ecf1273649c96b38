// Inputs that come from a file, and so bring their own size.
#include <errno.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "../display/display.h"
#include "state.h"

static FILE *file;
static png_structp png;
static png_infop header;

void demo_set_count(size_t count) {
    static bool is_from_file;
    if (demo_run.size_given && !is_from_file)
        demo_refuse("--input has its own size, so it cannot go with --size");
    demo_run.settings.count = count;
    demo_run.size_given = is_from_file = true; // so that --bench does not halve it
}

static _Noreturn void refuse_image(png_structp reader, const char *reason) {
    (void)reader;
    demo_refuse("cannot read %s as a PNG: %s", display_settings.input, reason);
}

static void ignore_warning(png_structp reader, const char *warning) {
    (void)reader, (void)warning;
}

// libpng's simpler calls garble a picture that is both interlaced and 16 bits deep.
void demo_size_from_png(const char *path) {
    display_settings.input = path;
    display_prepare();
    file = fopen(path, "rb");
    png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, refuse_image, ignore_warning);
    header = png_create_info_struct(png);
    if (!file || !header) refuse_image(png, strerror(errno));
    png_init_io(png, file);
    png_read_info(png, header);
    const unsigned width = png_get_image_width(png, header),
                   height = png_get_image_height(png, header);
    if (width > MAX_SIDE || height > MAX_SIDE)
        demo_refuse("%s is %ux%u pixels, and a side may be at most %d", path, width, height,
                    MAX_SIDE);
    demo_set_count((size_t)width * height);
    demo_run.settings.width = (int)width;
    demo_run.settings.height = (int)height;
}

// Light adds up, and a PNG's values do not. White is behind whatever is transparent.
static float grey_of(const unsigned char rgba[4]) {
    static const float shares[] = {0.2126f, 0.7152f, 0.0722f}, gamma = 2.2f;
    const float opacity = (float)rgba[3] / 255;
    float light = 1 - opacity;
    for (int colour = 0; colour < 3; colour++)
        light += opacity * shares[colour] * powf((float)rgba[colour] / 255, gamma);
    return roundf(255 * powf(light, 1 / gamma)) / 255;
}

float *demo_read_png(void) {
    const size_t width = (size_t)demo_run.settings.width, height = (size_t)demo_run.settings.height;
    unsigned char(*pixels)[4] = demo_malloc(width * height * sizeof *pixels);
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (size_t y = height; y-- > 0;)
            png_read_row(png, pixels[y * width], NULL);
    png_destroy_read_struct(&png, &header, NULL);
    fclose(file);

    float *greys = demo_malloc(width * height * sizeof *greys);
    for (size_t i = 0; i < width * height; i++)
        greys[i] = grey_of(pixels[i]);
    free(pixels);
    return greys;
}
