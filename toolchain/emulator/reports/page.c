#include "page.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/encoding.h"
#include "common/base/escape.h"

enum { MOST_SOURCE_BYTES = 16 << 20 };

static const struct {
    const char *name, *text;
} files[] = {
#include "embedded_files.inc"
};

const char *embedded_file(const char *name) {
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (strcmp(files[i].name, name) == 0) return files[i].text;
    return NULL;
}

const char *embedded_name(size_t number) {
    return number < COUNT_OF(files) ? files[number].name : NULL;
}

void page_begin(FILE *page, const char *title, const char *own_style) {
    fprintf(
        page,
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>CUDA Ladder: %s</title>",
        HTML(title));
    fprintf(page, "<style>\n%s%s%s</style><main class=\"ladder\">", embedded_file("figures.css"),
            embedded_file("page.css"), own_style ? embedded_file(own_style) : "");
}

FILE *open_memory(char **text, size_t *length) {
    FILE *file = open_memstream(text, length);
    if (!file) give_up("out of memory");
    return file;
}

// A name is relative to the folder where the program was built. `unit` has that after a space.
static FILE *open_source(const char *name, const EmuKernel *kernel) {
    FILE *source =
        *name == '/' ? NULL : fopen(phrase("%s/%s", strchr(kernel->unit, ' ') + 1, name).text, "r");
    return source ? source : fopen(name, "r");
}

Source source_read(const char *name, const EmuKernel *kernel) {
    Source lines = {0};
    FILE *source = open_source(name, kernel);
    char *saved = zeroed(MOST_SOURCE_BYTES + 1, 1);
    const size_t length = source ? fread(saved, 1, MOST_SOURCE_BYTES, source) : 0;
    if (source) fclose(source);
    char *text = text_from_bytes(saved, length, KEPT_AS_THEY_ARE);
    free(saved);
    while (text)
        *APPEND(lines) = strsep(&text, "\n");
    return lines;
}

const char *source_line(const Source *source, int number) {
    return (size_t)number - 1 < source->count ? source->items[number - 1] : "";
}

void source_free(Source *source) {
    if (source->count) free(source->items[0]);
    free(source->items);
}
