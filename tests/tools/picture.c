// Looks into PNG files for the tests. Rows count from the bottom, as they do in the examples.
//
//   picture size FILE                  WxH
//   picture pixel FILE X Y             R G B
//   picture count FILE R G B           how many pixels have this colour
//   picture differ FILE FILE           the largest difference in a colour
//   picture frames FILE                how many frames it has
//   picture frame FILE N OUT           frame N, from 1, as a still picture
//   picture grab XWD X Y W H OUT       a rectangle of a screen dump, counted from the top left
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct Bytes {
    unsigned char *at;
    size_t count;
} Bytes;

typedef struct Image {
    int width, height;
    unsigned char *rgb;
} Image;

static char **arguments;

static void require(int condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "picture: %s\n", what);
    exit(2);
}

static int number(int position) {
    return (int)strtol(arguments[position], NULL, 10);
}

static Bytes read_file(const char *path) {
    static unsigned char contents[32 << 20];
    FILE *file = fopen(path, "rb");
    require(file != NULL, "no such file");
    const Bytes bytes = {contents, fread(contents, 1, sizeof contents, file)};
    fclose(file);
    return bytes;
}

static Image read_image(int position) {
    static unsigned char pixels[2][16 << 20];
    png_image png = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&png, arguments[position]), png.message);
    png.format = PNG_FORMAT_RGB;
    const Image image = {(int)png.width, (int)png.height, pixels[position % 2]};
    require((size_t)3 * png.width * png.height <= sizeof pixels[0], "too large");
    require(png_image_finish_read(&png, NULL, image.rgb, -3 * image.width, NULL), png.message);
    return image;
}

static void write_chunk(FILE *file, const char *type, const unsigned char *data, size_t length) {
    unsigned char word[4];
    png_save_uint_32(word, length);
    fwrite(word, 1, 4, file);
    fwrite(type, 1, 4, file);
    fwrite(data, 1, length, file);
    png_save_uint_32(word, crc32(crc32(0, (const Bytef *)type, 4), data, length));
    fwrite(word, 1, 4, file);
}

// Checks the numbering and the checksums, and copies the wanted frame if there is a file for it.
static int walk_frames(Bytes png, int wanted, FILE *still) {
    unsigned announced = 1, frames = 0, sequence = 0;
    if (still) fwrite(png.at, 1, 8, still);
    for (size_t at = 8; at + 12 <= png.count;) {
        const size_t length = png_get_uint_32(png.at + at);
        const char *type = (const char *)png.at + at + 4;
        const unsigned char *data = png.at + at + 8;
        at += length + 12;
        require(at <= png.count && crc32(0, data - 4, length + 4) == png_get_uint_32(data + length),
                "a damaged chunk");
        const int is_control = !memcmp(type, "fcTL", 4), is_later = !memcmp(type, "fdAT", 4);
        if (!memcmp(type, "acTL", 4)) announced = png_get_uint_32(data);
        if (is_control || is_later)
            require(png_get_uint_32(data) == sequence++, "chunks out of order");
        frames += is_control;
        if (!still) continue;
        if (!memcmp(type, "IHDR", 4) || !memcmp(type, "IEND", 4))
            write_chunk(still, type, data, length);
        if (!memcmp(type, "IDAT", 4) && wanted == 1) write_chunk(still, "IDAT", data, length);
        if (is_later && (int)frames == wanted) write_chunk(still, "IDAT", data + 4, length - 4);
    }
    require(announced == (frames ? frames : 1), "frames are missing");
    return (int)announced;
}

// An XWD header is big-endian words. Xvfb's pixels are blue, green, red and a spare byte.
static void grab(Bytes dump) {
    const size_t row_bytes = png_get_uint_32(dump.at + 48);
    const unsigned char *pixels =
        dump.at + png_get_uint_32(dump.at) + (size_t)12 * png_get_uint_32(dump.at + 76);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = number(5),
                     .height = number(6),
                     .format = PNG_FORMAT_BGR};
    static unsigned char part[16 << 20];
    for (size_t i = 0; i < (size_t)png.width * png.height; i++)
        memcpy(part + 3 * i,
               pixels + (number(4) + i / png.width) * row_bytes + 4 * (number(3) + i % png.width),
               3);
    require(png_image_write_to_file(&png, arguments[7], 0, part, 0, NULL), png.message);
}

static int largest_difference(Image a, Image b) {
    require(a.width == b.width && a.height == b.height, "the sizes differ");
    int largest = 0;
    for (int i = 0; i < 3 * a.width * a.height; i++)
        if (abs(a.rgb[i] - b.rgb[i]) > largest) largest = abs(a.rgb[i] - b.rgb[i]);
    return largest;
}

static int count_colour(Image image) {
    const unsigned char colour[3] = {number(3), number(4), number(5)};
    int count = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        count += memcmp(image.rgb + 3 * i, colour, 3) == 0;
    return count;
}

int main(int argc, char **argv) {
    arguments = argv;
#define IS(command, count) (argc == (count) + 2 && strcmp(argv[1], command) == 0)
    if (IS("size", 1)) {
        const Image image = read_image(2);
        printf("%dx%d\n", image.width, image.height);
    } else if (IS("pixel", 3)) {
        const Image image = read_image(2);
        const unsigned char *pixel = image.rgb + 3 * ((size_t)number(4) * image.width + number(3));
        printf("%d %d %d\n", pixel[0], pixel[1], pixel[2]);
    } else if (IS("count", 4)) {
        printf("%d\n", count_colour(read_image(2)));
    } else if (IS("differ", 2)) {
        printf("%d\n", largest_difference(read_image(2), read_image(3)));
    } else if (IS("frames", 1)) {
        printf("%d\n", walk_frames(read_file(argv[2]), 0, NULL));
    } else if (IS("frame", 3)) {
        FILE *still = fopen(argv[4], "wb");
        require(still != NULL, "cannot write");
        walk_frames(read_file(argv[2]), number(3), still);
        fclose(still);
    } else {
        require(IS("grab", 6), "bad usage");
        grab(read_file(argv[2]));
    }
    return 0;
}
