#include "unpacker.h"

#include <string.h>

#include "toolchain/support/files.h"

bool is_archive(const char *name) {
    return has_ending(name, ".zip .tar .tar.gz .tgz .tar.bz2 .tar.xz .rar .7z");
}

bool leaves_its_folder(const char *name) {
    return *name == '/' || (*name && starts_with(name + 1, ":/")) ||
           strstr(format("/%s/", name), "/../");
}

#ifdef LADDER_HAS_LIBARCHIVE

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

enum { BLOCK_BYTES = 1 << 16 };

// libarchive gives names in the locale's encoding.
static locale_t utf8;

static Unpacker start(void) {
    if (!utf8) utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_format_all(archive);
    return (Unpacker){.archive = archive};
}

static void keep_error(Unpacker *unpacker) {
    unpacker->error = format("%s", archive_error_string(unpacker->archive) ?: "it is damaged");
}

Unpacker unpacker_open(const char *path) {
    Unpacker unpacker = start();
    if (archive_read_open_filename(unpacker.archive, path, BLOCK_BYTES) != 0) keep_error(&unpacker);
    return unpacker;
}

Unpacker unpacker_open_bytes(const char *bytes, size_t size) {
    Unpacker unpacker = start();
    if (archive_read_open_memory(unpacker.archive, bytes, size) != 0) keep_error(&unpacker);
    return unpacker;
}

void unpacker_close(Unpacker *unpacker) {
    archive_read_free(unpacker->archive);
}

bool unpacker_next(Unpacker *unpacker) {
    if (unpacker->error) return false;
    struct archive_entry *entry;
    const locale_t before = uselocale(utf8);
    const int status = archive_read_next_header(unpacker->archive, &entry);
    const bool has_entry = status == 0 || status == ARCHIVE_WARN;
    const char *name =
        has_entry ? with_replaced(archive_entry_pathname(entry) ?: "?", "\\", '/') : NULL;
    uselocale(before);
    if (!has_entry && status != ARCHIVE_EOF) keep_error(unpacker);
    if (!has_entry) return false;

    while (starts_with(name, "./"))
        name += 2;
    const mode_t type = archive_entry_filetype(entry);
    unpacker->name = !*name                                   ? "./"
                     : S_ISDIR(type) && !ends_with(name, "/") ? format("%s/", name)
                                                              : name;
    unpacker->is_plain = S_ISREG(type);
    return true;
}

size_t unpacker_read(Unpacker *unpacker, char *buffer, size_t room) {
    const ssize_t got = archive_read_data(unpacker->archive, buffer, room);
    if (got < 0) keep_error(unpacker);
    return got < 0 ? 0 : (size_t)got;
}

#else

Unpacker unpacker_open(const char *path) {
    return unpacker_open_bytes(path, 0);
}

Unpacker unpacker_open_bytes(const char *bytes, size_t size) {
    (void)bytes, (void)size;
    fail(EXIT_USAGE, "reading an archive needs libarchive, and this was built without it. Install "
                     "libarchive-dev, or on Fedora libarchive-devel, and build again");
}

// With no way to open one, these are never called.
void unpacker_close(Unpacker *unpacker) {
    (void)unpacker;
}
bool unpacker_next(Unpacker *unpacker) {
    return !unpacker->error;
}
size_t unpacker_read(Unpacker *unpacker, char *buffer, size_t room) {
    return (void)unpacker, (void)buffer, (void)room, 0;
}

#endif
