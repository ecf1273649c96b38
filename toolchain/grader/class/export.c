#include "export.h"

#include <string.h>

#include "layout.h"
#include "toolchain/support/files.h"

enum { MOST_ENTRIES = 1000000, MOST_LABEL_BYTES = 200 };

static bool has_label(const Marking *marking, const char *label) {
    FOR_EACH (student, marking->students)
        if (equal(student->label, label)) return true;
    return false;
}

Student *class_add_student(Marking *marking, const char *name, const char *id, const char *place) {

    char *label = *id && !ends_with(name, id) ? format("%.*s_%.32s", MOST_LABEL_BYTES, name, id)
                                              : format("%.*s", MOST_LABEL_BYTES, name);
    label = with_replaced(label, "/", '_');
    if (*label == '.') *label = '_';
    while (has_label(marking, label))
        label = format("%s_", label);
    Student *student = APPEND(marking->students);
    *student = (Student){.name = name, .place = place, .id = id, .label = label};
    return student;
}

// Null if the file is no student's.
static Student *student_for(Marking *marking, Owner owner, const char *place) {
    if (!owner.name) return NULL;
    Student *student = NULL;
    for (size_t i = marking->students.count; i-- > 0 && !student;)
        if (equal(marking->students.items[i].id, owner.id) &&
            (*owner.id || equal(marking->students.items[i].name, owner.name)))
            student = &marking->students.items[i];
    if (student && !equal(student->place, place)) student->place = "";
    if (!student) student = class_add_student(marking, owner.name, owner.id, place);
    student->is_late |= owner.is_late;
    student->files.upload = owner.upload;
    return student;
}

static List paths_in(const char *folder) {
    const List names = all_files_in(folder);
    List paths = {0};
    FOR_EACH_STRING (name, names)
        LIST_ADD(&paths, format("%s%s", name, is_folder(format("%s/%s", folder, name)) ? "/" : ""));
    return paths;
}

// The one folder that holds everything, or null.
static const char *only_folder(const List *paths) {
    const char *only = NULL;
    FOR_EACH_STRING (path, *paths) {
        const char *top = up_to(path, "/");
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
    FOR_EACH_STRING (path, *paths)
        if (starts_with(path, start) && path[strlen(start)]) LIST_ADD(&below, path + strlen(start));
    return below;
}

// An archive that was made from a folder has that folder around everything. But one student's
// folder may be all that there is, and then it has sources of its own.
static const char *wrapper_of(const List *paths, const char *archive) {
    const char *only = only_folder(paths);
    if (!only || is_an_export(paths, "")) return NULL;
    const List below = paths_below(paths, format("%s/", only));
    bool has_source = false;
    FOR_EACH_STRING (path, below)
        has_source |= !strchr(path, '/') && has_ending(path, ".cu .cuh");
    return !has_source || is_an_export(&below, only) ||
                   starts_with(basename(archive), format("%s.", only))
               ? only
               : NULL;
}

static void read_archive(Marking *marking, const char *archive) {
    const List all = paths_in_archive(archive);
    const char *wrapper = wrapper_of(&all, archive), *start = wrapper ? format("%s/", wrapper) : "";
    const List paths = paths_below(&all, start);
    const Layout layout = layout_of(&paths, wrapper ?: up_to(basename(archive), "."));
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
