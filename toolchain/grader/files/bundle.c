#include "bundle.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "toolchain/support/files.h"
#include "toolchain/support/normalise.h"

enum { MB = 1 << 20, MOST_UNPACKED_MB = 64, MOST_ENTRIES = 20000 };
enum { MOST_FOLDERS_DEEP = 6, MOST_ARCHIVES_DEEP = 3, NEIGHBOURS_DEEP = 2 };

static const char TOO_LONG[] = "a source may be up to 1 MB long";
static const char NOT_PLAIN[] = "it is a link, or no plain file";

static bool is_source(const char *name) {
    return has_ending(name, ".cu .cuh .h .hh .hpp .hxx .inc .inl .c .cc .cpp .cxx .txt");
}

static HandedFile *add_file(Bundle *bundle, const char *shown, const char *name,
                            const char *obstacle) {
    HandedFile *file = APPEND(*bundle);
    *file =
        (HandedFile){.shown = shown, .name = name, .obstacle = obstacle, .upload = bundle->upload};
    return file;
}

static const char *breach_of_limits(const Bundle *bundle) {
    if (bundle->unpacked_bytes > (size_t)MOST_UNPACKED_MB * MB)
        return format("it is refused, since a student's archives may hold up to %d MB",
                      MOST_UNPACKED_MB);
    return bundle->entries > MOST_ENTRIES
               ? format("it is refused, since a student may hand in up to %d files", MOST_ENTRIES)
               : NULL;
}

// The size that an archive gives may be false, so the bytes are counted as they come.
// They last until the next call for the same depth.
static Text read_entry(Bundle *bundle, Unpacker *from, int depth) {
    static char *buffers[MOST_ARCHIVES_DEEP + 1];
    const size_t most = (size_t)(MOST_UNPACKED_MB + 1) * MB;
    if (!buffers[depth]) buffers[depth] = malloc(most); // its pages are claimed only as they fill
    if (!buffers[depth]) fail(EXIT_USAGE, "there is too little memory to read an archive");
    Text entry = {.bytes = buffers[depth]};
    for (size_t got = 1; got && !breach_of_limits(bundle); bundle->unpacked_bytes += got)
        entry.length += got = unpacker_read(from, entry.bytes + entry.length, MB);
    return entry;
}

static const char *add_entry(Bundle *bundle, Unpacker *from, const char *shown, const char *name,
                             int depth);

// A faulty archive is listed in place of what it holds. `depth` counts it and those around it.
static void add_archive(Bundle *bundle, Unpacker unpacker, const char *shown, const char *name,
                        int depth) {
    const size_t before = bundle->count;
    const char *fault = NULL;
    while (!fault && unpacker_next(&unpacker))
        fault = add_entry(bundle, &unpacker, format("%s/%s", shown, unpacker.name),
                          format("%s/%s", name, unpacker.name), depth);
    if (unpacker.error) fault = format("it cannot be unpacked: %s", unpacker.error);
    if (!fault && bundle->count == before) fault = "it is empty";
    unpacker_close(&unpacker);
    if (!fault) return;
    bundle->count = before;
    add_file(bundle, shown, name, fault);
}

// Returns why the archive that holds it is refused, or null.
static const char *add_entry(Bundle *bundle, Unpacker *from, const char *shown, const char *name,
                             int depth) {
    if (leaves_its_folder(from->name))
        return format("it is refused, since the path %s leaves its folder", from->name);
    bundle->entries++;
    const Text entry = from->is_plain ? read_entry(bundle, from, depth) : (Text){0};
    if (breach_of_limits(bundle) || ends_with(name, "/")) return breach_of_limits(bundle);
    if (is_hidden(from->name) || !(is_source(name) || is_archive(name))) {
        add_file(bundle, shown, "", NULL);
    } else if (!from->is_plain) {
        add_file(bundle, shown, name, NOT_PLAIN);
    } else if (is_archive(name) && depth == MOST_ARCHIVES_DEEP) {
        add_file(bundle, shown, name,
                 format("it is refused, since archives may be up to %d deep", MOST_ARCHIVES_DEEP));
    } else if (is_archive(name)) {
        add_archive(bundle, unpacker_open_bytes(entry.bytes, entry.length), shown, name, depth + 1);
    } else if (entry.length > MB) {
        add_file(bundle, shown, name, TOO_LONG);
    } else {
        text_add(&add_file(bundle, shown, name, NULL)->contents, entry.bytes, entry.length);
    }
    return NULL;
}

void bundle_add_entry(Bundle *bundle, Unpacker *from, const char *shown, const char *name) {
    const char *fault = add_entry(bundle, from, shown, name, 0);
    if (fault) add_file(bundle, shown, name, fault);
}

// A link could lead to the model answer, or to another student's.
static void add_path(Bundle *bundle, const char *path, const char *name, int depth, bool is_whole) {
    struct stat status = {0};
    (depth == 0 ? stat : lstat)(path, &status);
    bundle->entries++;
    if (S_ISDIR(status.st_mode) && depth < (is_whole ? MOST_FOLDERS_DEEP : NEIGHBOURS_DEEP)) {
        FOR_EACH_STRING (entry, all_files_in(path)) {
            const char *inner = format("%s/%s", path, entry);
            if (bundle->entries > MOST_ENTRIES) {
                add_file(bundle, path, "",
                         format("only its first %d files are read", MOST_ENTRIES));
                return;
            }
            if (is_hidden(entry))
                add_file(bundle, inner, "", NULL);
            else
                add_path(bundle, inner, format("%s/%s", name, entry), depth + 1, is_whole);
        }
    } else if (S_ISDIR(status.st_mode)) {
        add_file(bundle, path, "", format("it is more than %d folders deep", MOST_FOLDERS_DEEP));
    } else if (S_ISREG(status.st_mode) && is_archive(name) && is_whole) {
        add_archive(bundle, unpacker_open(path), path, name, 1);
    } else {
        add_file(bundle, path, name, S_ISREG(status.st_mode) ? NULL : NOT_PLAIN);
    }
}

void bundle_add(Bundle *bundle, const char *path, const char *name) {
    add_path(bundle, path, name, 0, true);
}

void bundle_add_neighbours(Bundle *bundle, const char *folder) {
    add_path(bundle, folder, folder, 0, false);
}

const char *handed_text(HandedFile *file) {
    if (file->obstacle) return NULL;
    if (!file->contents.bytes && !text_read(&file->contents, file->shown, MB)) {
        file->obstacle = errno == EFBIG ? TOO_LONG : format("%s", strerror(errno));
        return NULL;
    }
    const Normalised normalised = normalise(file->shown, file->contents);
    file->obstacle = normalised.refusal;
    return normalised.refusal ? NULL : normalised.text.bytes;
}
