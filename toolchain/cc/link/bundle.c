#include "bundle.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "toolchain/support/process.h"

// The section starts with this. Then come fields, each a line of "name size" and that many bytes.
#define MAGIC "CUDA Ladder object, format "
static const char magic[] = MAGIC "1\n", archive_magic[] = "!<arch>\n";
enum { MEMBER_HEADER_BYTES = 60, MEMBER_SIZE_AT = 48 };

static void add_field(Text *section, const char *name, const char *bytes, size_t length) {
    TEXT_PRINT(section, "%s %zu\n", name, length);
    text_add(section, bytes, length);
}

static void add_fact(Text *section, const char *name, const char *value) {
    if (value) add_field(section, name, value, strlen(value));
}

void bundle_write(const Unit *unit, const char *ordinary, const char *output) {
    Text section = text_from(magic);
    for (Part part = 0; part < PARTS; part++) {
        if (!unit->objects[part]) continue;
        const Text object = read_or_fail(unit->objects[part], SIZE_MAX);
        add_field(&section, part_names[part], object.bytes, object.length);
    }
    add_fact(&section, "identity", unit->identity);
    add_fact(&section, "code", unit->gpu_code);
    add_fact(&section, "registers", unit->registers);
    add_fact(&section, "relocatable", unit->is_relocatable ? "" : NULL);
    add_fact(&section, "openmp", unit->uses_openmp ? "" : NULL);
    add_fact(&section, "end", "");
    write_bytes(workspace_file("section"), section.bytes, section.length);
    // The flag keeps the section out of what another linker makes.
    const List command =
        LIST("objcopy", "--set-section-flags=.ladder=contents,readonly,exclude",
             format("--add-section=.ladder=%s", workspace_file("section")), ordinary, output);
    if (!ordinary || !process_run(&command)) fail(EXIT_NOT_BUILT, "cannot write %s", output);
}

static const char *as_file(const Program *program, const char *name, const char *bytes,
                           size_t length) {
    const char *path = workspace_file(format("unit%zu-%s.o", program->units.count, name));
    write_bytes(path, bytes, length);
    return path;
}

static void read_object(Program *program, const char *path, const char *bytes, size_t length,
                        const char *archive) {
    Unit *unit = APPEND(program->units);
    const char *at = memmem(bytes, length, MAGIC, strlen(MAGIC)), *end = bytes + length;
    *unit = (Unit){.archive = archive, .is_plain = !at, .identity = ""};
    if (!at) {
        unit->objects[GPU_PART] = unit->objects[HOST_PART] =
            as_file(program, "plain", bytes, length);
        return;
    }
    if (!starts_with(at, magic))
        fail(EXIT_NOT_BUILT, "%s is from a later ladder-cc. Compile it again.", path);
    for (at += strlen(magic); !starts_with(at, "end ");) {
        char *value;
        const char *name = up_to(at, " ");
        const size_t size =
            at + strlen(name) < end ? strtoull(at + strlen(name), &value, 10) : SIZE_MAX;
        if (size == SIZE_MAX || *value++ != '\n' || value > end || size >= (size_t)(end - value))
            fail(EXIT_NOT_BUILT, "%s is damaged. Compile it again.", path);
        for (Part part = 0; part < PARTS; part++)
            if (equal(name, part_names[part]))
                unit->objects[part] = as_file(program, name, value, size);
        if (equal(name, "identity")) unit->identity = format("%.*s", (int)size, value);
        if (equal(name, "code")) unit->gpu_code = format("%.*s", (int)size, value);
        if (equal(name, "registers")) unit->registers = format("%.*s", (int)size, value);
        unit->is_relocatable |= equal(name, "relocatable");
        unit->uses_openmp |= equal(name, "openmp");
        at = value + size;
    }
    if (!unit->objects[HOST_PART] && !unit->objects[GPU_PART])
        program->units.count--; // from -dlink
}

void bundle_read(Program *program, const char *path) {
    const Text file = read_or_fail(path, SIZE_MAX);
    if (starts_with(file.bytes, "\177ELF")) {
        read_object(program, path, file.bytes, file.length, NULL);
        return;
    }
    if (!starts_with(file.bytes, archive_magic))
        fail(EXIT_NOT_BUILT, "%s is not an object file or an archive", path);
    for (size_t at = strlen(archive_magic); at + MEMBER_HEADER_BYTES <= file.length;) {
        const size_t size = strtoull(file.bytes + at + MEMBER_SIZE_AT, NULL, 10);
        at += MEMBER_HEADER_BYTES;
        if (size > file.length - at) fail(EXIT_NOT_BUILT, "%s is damaged. Make it again.", path);
        if (starts_with(file.bytes + at, "\177ELF"))
            read_object(program, path, file.bytes + at, size, path);
        at += size + size % 2;
    }
}

bool bundle_is_in(const char *path) {
    Text file = {0};
    return text_read(&file, path, (size_t)1 << 28) &&
           memmem(file.bytes, file.length, MAGIC, strlen(MAGIC));
}

void bundle_find_libraries(Request *request) {
    List kept = {0};
    const List *flags = &request->link_flags;
    FOR_EACH_STRING (flag, *flags) {
        const char *found = NULL;
        for (size_t f = 0;
             starts_with(flag, "-l") && !starts_with(flag, "-lcu") && !found && f < flags->count;
             f++) {
            const char *path = format("%s/lib%s.a", flags->items[f] + 2, flag + 2);
            if (starts_with(flags->items[f], "-L") && bundle_is_in(path)) found = path;
        }
        LIST_ADD(found ? &request->objects : &kept, found ? found : flag);
    }
    request->link_flags = kept;
}
