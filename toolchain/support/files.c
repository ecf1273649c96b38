#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/whole_file.h"
#include "hash.h"

void require_readable(const char *path) {
    if (access(path, R_OK) != 0) fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool has_ending(const char *name, const char *endings) {
    for (size_t length; (length = strcspn(endings, " "));
         endings += length + (endings[length] == ' '))
        if (strlen(name) >= length &&
            strncasecmp(name + strlen(name) - length, endings, length) == 0)
            return true;
    return false;
}

bool is_copy_of(const char *name, const char *wanted) {
    static const char ADDED[] = "*(-+([0-9])|?( )[(]+([0-9])[)]|?( -) copy| [0-9])";
    const char *extension = strrchr(wanted, '.') ?: "";
    const size_t stem = strlen(wanted) - strlen(extension);
    return strncasecmp(name, wanted, stem) == 0 &&
           fnmatch(format("%s%s?(%s.txt)", ADDED, extension, ADDED), name + stem,
                   FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool is_hidden(const char *path) {
    return *path == '.' || strstr(path, "/.") || strstr(path, "__MACOSX");
}

bool make_folders(const char *path) {
    const char *parent = directory_of(path);
    if (access(parent, F_OK) != 0 && !equal(parent, path) && !make_folders(parent)) return false;
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

const char *make_folder(const char *path) {
    if (!make_folders(path)) fail(EXIT_USAGE, "cannot make %s: %s", path, strerror(errno));
    return path;
}

void copy_file(const char *from, const char *to) {
    const Text contents = read_or_fail(from, SIZE_MAX);
    write_bytes(to, contents.bytes, contents.length);
}

void save_whole(const char *path, const void *bytes, size_t length) {
    const int error = whole_file_save(path, bytes, length);
    if (error) fail(EXIT_USAGE, "cannot write %s: %s", path, strerror(error));
}

void link_file(const char *target, const char *link) {
    if (symlink(target, link) != 0) fail(EXIT_USAGE, "cannot make %s: %s", link, strerror(errno));
}

static int is_visible(const struct dirent *entry) {
    return !is_hidden(entry->d_name);
}

static int is_within(const struct dirent *entry) {
    return !equal(entry->d_name, ".") && !equal(entry->d_name, "..");
}

static List list_folder(const char *folder, int (*is_wanted)(const struct dirent *)) {
    List names = {0};
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_wanted, alphasort);
    for (int i = 0; i < count; i++) {
        LIST_ADD(&names, format("%s", entries[i]->d_name));
        free(entries[i]);
    }
    if (count >= 0) free(entries);
    return names;
}

List files_in(const char *folder) {
    return list_folder(folder, is_visible);
}

List all_files_in(const char *folder) {
    return list_folder(folder, is_within);
}

void list_add_tree(List *paths, const char *top, const char *path) {
    const char *whole = format("%s/%s", top, path);
    if (is_file(whole)) LIST_ADD(paths, path);
    FOR_EACH_STRING (name, files_in(whole))
        list_add_tree(paths, top, format("%s/%s", path, name));
}

uint64_t hash_age(uint64_t hash, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return hash_bytes(hash, &status.st_mtim, sizeof status.st_mtim);
}
