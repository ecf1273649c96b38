#include "layout.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "../files/unpacker.h"
#include "toolchain/support/files.h"

enum { MOST_PARTS = 8 };

static const char CANVAS[] =
    "^(LATE_)?([0-9]+|anon_[[:alnum:]]+)_(([0-9]+)_(.+)|(text|link)[.]html)$";
static const char MOODLE[] = "^([^/]*)_([0-9]+)_assignsubmission_[[:alpha:]]+_?/?(.*)$";

// Fills `parts` with what the brackets match.
static bool matches(const char *pattern, const char *text, const char *parts[MOST_PARTS]) {
    regex_t compiled;
    regmatch_t found[MOST_PARTS];
    regcomp(&compiled, pattern, REG_EXTENDED);
    const bool does = regexec(&compiled, text, MOST_PARTS, found, 0) == 0;
    regfree(&compiled);
    for (int i = 0; i < MOST_PARTS && does; i++)
        parts[i] = found[i].rm_so < 0 ? ""
                                      : format("%.*s", (int)(found[i].rm_eo - found[i].rm_so),
                                               text + found[i].rm_so);
    return does;
}

// The student's name has no _DIGITS_ in it, but their file's may. With anonymous marking there is
// no name.
static Owner in_canvas(const char *path) {
    const char *parts[MOST_PARTS];
    for (const char *at = path; *at && !strchr(path, '/'); at++) {
        if ((at == path ? !starts_with(at, "anon_") && !starts_with(at, "LATE_anon_")
                        : at[-1] != '_') ||
            !matches(CANVAS, at, parts))
            continue;

        return (Owner){at == path ? parts[2] : format("%.*s", (int)(at - path - 1), path), parts[2],
                       *parts[5] ? parts[5] : parts[3], *parts[1] != '\0', atoll(parts[4])};
    }
    return (Owner){0};
}

static Owner in_moodle(const char *path) {
    const char *parts[MOST_PARTS];
    return matches(MOODLE, path, parts)
               ? (Owner){.name = parts[1], .id = parts[2], .own_name = parts[3]}
               : (Owner){0};
}

// A plain class may have names such as cs_101_2026_ann.cu. But Canvas gives no two files one
// number.
Layout layout_of(const List *paths, const char *folder) {
    Layout layout = {0};
    List file_ids = {0};
    size_t fitting = 0, others = 0;
    FOR_EACH_STRING (path, *paths) {
        if (is_hidden(path)) continue;
        layout.is_moodle |= in_moodle(path).name != NULL;
        const Owner owner = in_canvas(path);
        const bool fits = owner.name != NULL;
        const char *id = format("%lld", owner.upload);
        if (owner.upload && list_has(&file_ids, id)) others = paths->count;
        LIST_ADD(&file_ids, id);
        fitting += fits;
        others += !fits && layout_owner(&(Layout){0}, path).name;
    }
    layout.is_canvas =
        fitting > 0 && fitting >= others && others < paths->count && !layout.is_moodle;
    if (ends_with(folder, "-submissions"))
        layout.repository_start =
            format("%.*s", (int)(strlen(folder) - strlen("submissions")), folder);
    return layout;
}

Owner layout_owner(const Layout *layout, const char *path) {
    const char *top = up_to(path, "/");
    if (!*top || is_hidden(top)) return (Owner){0};
    const Owner owner = layout->is_canvas   ? in_canvas(path)
                        : layout->is_moodle ? in_moodle(path)
                                            : (Owner){0};
    if (owner.name ||
        (equal(top, path) && !is_archive(top) && !has_ending(top, ".cu .cuh .cu.txt")))
        return owner;
    const char *start = layout->repository_start;
    return (Owner){.name = top,
                   .id = start && starts_with(top, start) ? top + strlen(start) : "",
                   .own_name = path};
}
