#include "export.h"

#include <string.h>

#include "layout.h"
#include "toolchain/support/files.h"

enum { MOST_ENTRIES = 1000000, MOST_LABEL_BYTES = 200 };

static bool has_label(const Marking *marking, const char *label) {
    for (size_t i = 0; i < marking->student_count; i++)
        if (equal(marking->students[i].label, label)) return true;
    return false;
}

Student *class_add_student(Marking *marking, const char *name, const char *id, const char *place) {
    static size_t capacity;
    char *label = *id && !ends_with(name, id) ? format("%.*s_%.32s", MOST_LABEL_BYTES, name, id)
                                              : format("%.*s", MOST_LABEL_BYTES, name);
    for (char *slash = label; (slash = strchr(slash, '/'));)
        *slash = '_';
    if (*label == '.') *label = '_';
    while (has_label(marking, label))
        label = format("%s_", label);
    marking->students =
        scratch_grow(marking->students, &capacity, marking->student_count + 1, sizeof(Student));
    marking->students[marking->student_count] =
        (Student){.name = name, .place = place, .id = id, .label = label};
    return &marking->students[marking->student_count++];
}

// Null if the file is no student's.
static Student *student_for(Marking *marking, Owner owner, const char *place) {
    if (!owner.name) return NULL;
    Student *student = NULL;
    for (size_t i = marking->student_count; i-- > 0 && !student;)
        if (equal(marking->students[i].id, owner.id) &&
            (*owner.id || equal(marking->students[i].name, owner.name)))
            student = &marking->students[i];
    if (student && !equal(student->place, place)) student->place = "";
    if (!student) student = class_add_student(marking, owner.name, owner.id, place);
    student->is_late |= owner.is_late;
    student->files.upload = owner.upload;
    return student;
}

static List paths_in(const char *folder) {
    const List names = all_files_in(folder);
    List paths = {0};
    for (size_t i = 0; i < names.count; i++)
        LIST_ADD(&paths, format("%s%s", names.items[i],
                                is_folder(format("%s/%s", folder, names.items[i])) ? "/" : ""));
    return paths;
}

// The one folder that holds everything, or null.
static const char *only_folder(const List *paths) {
    const char *only = NULL;
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i], *top = format("%.*s", (int)strcspn(path, "/"), path);
        if (!*top || is_hidden(top)) continue;
        if (equal(top, path) || (only && !equal(only, top))) return NULL;
        only = top;
    }
    return only;
}

static bool is_an_export(const List *paths, const char *folder) {
    const Layout layout = layout_of(paths, folder);
    return layout.is_canvas || layout.is_moodle || layout.repository_start;
}

static void read_folder(Marking *marking, const char *folder) {
    const List paths = paths_in(folder);
    const char *only = only_folder(&paths), *inner = only ? format("%s/%s", folder, only) : NULL;
    const List inner_paths = only ? paths_in(inner) : (List){0};
    if (only && is_an_export(&inner_paths, only)) {
        read_folder(marking, inner);
        return;
    }
    const Layout layout = layout_of(&paths, basename(full_path(folder)));
    for (size_t i = 0; i < paths.count; i++) {
        const char *path =
            format("%s/%.*s", folder, (int)strcspn(paths.items[i], "/"), paths.items[i]);
        const Owner owner = layout_owner(&layout, paths.items[i]);
        Student *student = student_for(marking, owner, path);
        if (student)
            bundle_add(&student->files, path,
                       is_folder(path) ? path : format("%s/%s", folder, owner.own_name));
        else
            LIST_ADD(&marking->strays, path);
    }
}

static void close_or_give_up(Unpacker *unpacker, const char *archive) {
    if (unpacker->error)
        fail(EXIT_USAGE, "cannot read %s: %s. Download it again.", archive, unpacker->error);
    unpacker_close(unpacker);
}

static List paths_in_archive(const char *archive) {
    List paths = {0};
    Unpacker unpacker = unpacker_open(archive);
    while (unpacker_next(&unpacker) && paths.count <= MOST_ENTRIES)
        LIST_ADD(&paths, unpacker.name);
    close_or_give_up(&unpacker, archive);
    if (paths.count > MOST_ENTRIES)
        fail(EXIT_USAGE, "%s has more than %d files", archive, MOST_ENTRIES);
    return paths;
}

static List paths_below(const List *paths, const char *start) {
    List below = {0};
    for (size_t i = 0; i < paths->count; i++)
        if (starts_with(paths->items[i], start) && paths->items[i][strlen(start)])
            LIST_ADD(&below, paths->items[i] + strlen(start));
    return below;
}

// An archive that was made from a folder has that folder around everything. But one student's
// folder may be all that there is, and then it has sources of its own.
static const char *wrapper_of(const List *paths, const char *archive) {
    const char *only = only_folder(paths);
    if (!only || is_an_export(paths, "")) return NULL;
    const List below = paths_below(paths, format("%s/", only));
    bool has_source = false;
    for (size_t i = 0; i < below.count; i++)
        has_source |= !strchr(below.items[i], '/') && has_ending(below.items[i], ".cu .cuh");
    return !has_source || is_an_export(&below, only) ||
                   starts_with(basename(archive), format("%s.", only))
               ? only
               : NULL;
}

static void read_archive(Marking *marking, const char *archive) {
    const List all = paths_in_archive(archive);
    const char *wrapper = wrapper_of(&all, archive), *start = wrapper ? format("%s/", wrapper) : "";
    const List paths = paths_below(&all, start);
    const Layout layout = layout_of(
        &paths, wrapper ?: format("%.*s", (int)strcspn(basename(archive), "."), basename(archive)));
    Unpacker unpacker = unpacker_open(archive);
    while (unpacker_next(&unpacker)) {
        const char *shown = format("%s/%s", archive, unpacker.name);
        const Owner owner = starts_with(unpacker.name, start)
                                ? layout_owner(&layout, unpacker.name + strlen(start))
                                : (Owner){0};
        Student *student = student_for(marking, owner, "");
        if (student)
            bundle_add_entry(&student->files, &unpacker, shown,
                             format("%s/%s", archive, owner.own_name));
        else if (!ends_with(shown, "/"))
            LIST_ADD(&marking->strays, shown);
    }
    close_or_give_up(&unpacker, archive);
}

void export_read(Marking *marking, const char *path) {
    (is_folder(path) ? read_folder : read_archive)(marking, path);
}
