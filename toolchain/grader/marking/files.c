#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *make_folder(const char *path) {
    const char *parent = directory_of(path);
    if (access(parent, F_OK) != 0 && !equal(parent, path)) make_folder(parent);
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        fail(EXIT_USAGE, "cannot make %s: %s", path, strerror(errno));
    return path;
}

void copy_file(const char *from, const char *to) {
    Text contents = {0};
    if (!text_read(&contents, from, SIZE_MAX))
        fail(EXIT_USAGE, "cannot read %s: %s", from, strerror(errno));
    write_bytes(to, contents.bytes, contents.length);
}

void link_file(const char *target, const char *link) {
    if (symlink(target, link) != 0) fail(EXIT_USAGE, "cannot make %s: %s", link, strerror(errno));
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && !equal(entry->d_name, "__MACOSX");
}

List files_in(const char *folder) {
    List names = {0};
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    for (int i = 0; i < count; i++) {
        LIST_ADD(&names, format("%s", entries[i]->d_name));
        free(entries[i]);
    }
    if (count >= 0) free(entries);
    return names;
}
