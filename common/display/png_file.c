// libpng knows nothing of animation. So it compresses each frame as a picture of its own, and the
// data chunks of that picture are copied into the file, renamed and numbered.
#include "png_file.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "../base/console.h"
#include "../base/whole_file.h"

// A chunk is its length, its type, its data and a checksum.
enum { SIGNATURE_BYTES = 8, CHUNK_FIELD_BYTES = 4, FAST_COMPRESSION = 3 };

static void on_libpng_error(png_structp png, png_const_charp message) {
    (void)png;
    console_fail(EXIT_FAILURE, "cannot encode the picture: %s", message);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count) {
    PngFile *file = png_get_io_ptr(png);
    if (!file->error && fwrite(bytes, 1, count, file->stream) != count) file->error = errno;
}

static void flush_nothing(png_structp png) {
    (void)png;
}

// Writes the signature and the header.
static void start_png(PngFile *file, DisplayPicture shape) {
    file->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_libpng_error, NULL);
    png_infop info = file->png ? png_create_info_struct(file->png) : NULL;
    if (!info) on_libpng_error(NULL, "out of memory");
    png_set_write_fn(file->png, file, write_bytes, flush_nothing);
    png_set_compression_level(file->png, FAST_COMPRESSION);
    png_set_filter(file->png, 0, PNG_FILTER_UP);
    png_set_user_limits(file->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // libpng's own is a million
    png_set_IHDR(file->png, info, (png_uint_32)shape.width, (png_uint_32)shape.height, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(file->png, info);
    png_destroy_info_struct(file->png, &info);
}

static void write_rows(PngFile *file, DisplayPicture picture) {
    png_set_filler(file->png, 0, PNG_FILLER_AFTER);               // drops alpha
    for (int y = picture.height - 1; y >= 0 && !file->error; y--) // a PNG starts at the top
        png_write_row(file->png, picture.pixels + (size_t)y * (size_t)picture.width * 4);
}

static void write_chunk(PngFile *file, const char *type, png_const_bytep data, size_t bytes) {
    png_write_chunk(file->png, (png_const_bytep)type, data, bytes);
}

void png_file_open(PngFile *file, const char *path, DisplayPicture shape, int frames) {
    *file = (PngFile){.stream = whole_file_open(path), .frames = frames};
    if (!file->stream) {
        file->error = errno;
        return;
    }
    start_png(file, shape);
    png_byte animation[8] = {0}; // the number of frames, then of plays: 0 is for ever
    png_save_uint_32(animation, (png_uint_32)frames);
    if (frames > 1) write_chunk(file, "acTL", animation, sizeof animation);
}

static void write_frame_control(PngFile *file, DisplayPicture picture) {
    png_byte control[26] = {0};
    png_save_uint_32(control, file->sequence++);
    png_save_uint_32(control + 4, (png_uint_32)picture.width);
    png_save_uint_32(control + 8, (png_uint_32)picture.height);
    png_save_uint_16(control + 20, 1); // the frame lasts 1 / DISPLAY_FRAME_RATE seconds
    png_save_uint_16(control + 22, DISPLAY_FRAME_RATE);
    write_chunk(file, "fcTL", control, sizeof control);
}

static void copy_data_chunks(PngFile *file, png_bytep png, size_t bytes) {
    for (size_t at = SIGNATURE_BYTES; at < bytes;) {
        const size_t length = png_get_uint_32(png + at);
        png_bytep type = png + at + CHUNK_FIELD_BYTES;
        at += length + (size_t)3 * CHUNK_FIELD_BYTES;
        if (memcmp(type, "IDAT", CHUNK_FIELD_BYTES) != 0) continue;
        png_save_uint_32(type, file->sequence++); // fdAT is a number, then IDAT's data
        write_chunk(file, "fdAT", type, CHUNK_FIELD_BYTES + length);
    }
}

static void write_later_frame(PngFile *file, DisplayPicture picture) {
    char *bytes = NULL;
    size_t count = 0;
    PngFile frame = {.stream = open_memstream(&bytes, &count)};
    if (!frame.stream) on_libpng_error(NULL, "out of memory");
    start_png(&frame, picture);
    write_rows(&frame, picture);
    png_destroy_write_struct(&frame.png, NULL);
    if (fclose(frame.stream) != 0 || frame.error) on_libpng_error(NULL, "out of memory");
    copy_data_chunks(file, (png_bytep)bytes, count);
    free(bytes);
}

void png_file_add_frame(PngFile *file, DisplayPicture picture) {
    if (file->error) return;
    if (file->frames > 1) write_frame_control(file, picture);
    if (file->frames_written++ == 0)
        write_rows(file, picture);
    else
        write_later_frame(file, picture);
}

int png_file_close(PngFile *file) {
    if (!file->stream) return file->error;
    write_chunk(file, "IEND", NULL, 0);
    png_destroy_write_struct(&file->png, NULL);
    return whole_file_close(file->stream, file->error);
}

int png_file_save(const char *path, DisplayPicture picture) {
    PngFile file;
    png_file_open(&file, path, picture, 1);
    png_file_add_frame(&file, picture);
    return png_file_close(&file);
}
