#include "unpacker.h"

#include <dlfcn.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>

#include "files.h"

enum { AT_END = 1, WARNED = -20, BLOCK_BYTES = 1 << 16 };

struct archive_entry;

// Each has the name of libarchive's function, after "archive_".
static struct {
    struct archive *(*read_new)(void);
    int (*read_support_filter_gzip)(struct archive *),
        (*read_support_filter_bzip2)(struct archive *), (*read_support_filter_xz)(struct archive *),
        (*read_support_format_all)(struct archive *), (*read_free)(struct archive *);
    int (*read_open_filename)(struct archive *, const char *, size_t);
    int (*read_open_memory)(struct archive *, const void *, size_t);
    int (*read_next_header)(struct archive *, struct archive_entry **);
    ssize_t (*read_data)(struct archive *, void *, size_t);
    const char *(*error_string)(struct archive *);
    const char *(*entry_pathname)(struct archive_entry *);
    mode_t (*entry_filetype)(struct archive_entry *);
} library;

// libarchive gives names in the locale's encoding.
static locale_t utf8;

static void load(void) {
    void *loaded = dlopen("libarchive.so.13", RTLD_NOW);
    if (!loaded)
        fail(EXIT_USAGE, "reading an archive needs libarchive. Install libarchive-tools, or on "
                         "Fedora or Arch libarchive");
#define LOAD(name) *(void **)&library.name = dlsym(loaded, "archive_" #name)
    LOAD(read_new), LOAD(read_free), LOAD(read_open_filename), LOAD(read_open_memory);
    LOAD(read_support_filter_gzip), LOAD(read_support_filter_bzip2), LOAD(read_support_filter_xz);
    LOAD(read_support_format_all), LOAD(read_next_header), LOAD(read_data);
    LOAD(error_string), LOAD(entry_pathname), LOAD(entry_filetype);
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

bool is_archive(const char *name) {
    return has_ending(name, ".zip .tar .tar.gz .tgz .tar.bz2 .tar.xz .rar .7z");
}

static Unpacker start(void) {
    if (!library.read_new) load();
    struct archive *archive = library.read_new();
    library.read_support_filter_gzip(archive);
    library.read_support_filter_bzip2(archive);
    library.read_support_filter_xz(archive);
    library.read_support_format_all(archive);
    return (Unpacker){.archive = archive};
}

static void keep_error(Unpacker *unpacker) {
    unpacker->error = format("%s", library.error_string(unpacker->archive) ?: "it is damaged");
}

Unpacker unpacker_open(const char *path) {
    Unpacker unpacker = start();
    if (library.read_open_filename(unpacker.archive, path, BLOCK_BYTES) != 0) keep_error(&unpacker);
    return unpacker;
}

Unpacker unpacker_open_bytes(const char *bytes, size_t size) {
    Unpacker unpacker = start();
    if (library.read_open_memory(unpacker.archive, bytes, size) != 0) keep_error(&unpacker);
    return unpacker;
}

void unpacker_close(Unpacker *unpacker) {
    library.read_free(unpacker->archive);
}

bool unpacker_next(Unpacker *unpacker) {
    if (unpacker->error) return false;
    struct archive_entry *entry;
    const locale_t before = uselocale(utf8);
    const int status = library.read_next_header(unpacker->archive, &entry);
    const bool has_entry = status == 0 || status == WARNED;
    char *name = has_entry ? format("%s", library.entry_pathname(entry) ?: "?") : NULL;
    uselocale(before);
    if (!has_entry && status != AT_END) keep_error(unpacker);
    if (!has_entry) return false;

    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    while (starts_with(name, "./"))
        name += 2;
    const mode_t type = library.entry_filetype(entry);
    unpacker->name = !*name                                   ? "./"
                     : S_ISDIR(type) && !ends_with(name, "/") ? format("%s/", name)
                                                              : name;
    unpacker->is_plain = S_ISREG(type);
    return true;
}

size_t unpacker_read(Unpacker *unpacker, char *buffer, size_t room) {
    const ssize_t got = library.read_data(unpacker->archive, buffer, room);
    if (got < 0) keep_error(unpacker);
    return got < 0 ? 0 : (size_t)got;
}

bool leaves_its_folder(const char *name) {
    return *name == '/' || (*name && starts_with(name + 1, ":/")) ||
           strstr(format("/%s/", name), "/../");
}
