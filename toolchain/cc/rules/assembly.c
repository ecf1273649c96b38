#include "assembly.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILES = 4096 };

static const char symbol_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$";

// x86-64 calls with `call` and reaches data by %rip. ARM has `bl` and `adrp`.
static void read_instruction(Routine *routine, const char *text, Line line) {
    const bool is_call = starts_with(text, "call") || starts_with(text, "bl\t");
    if (!is_call && !starts_with(text, "adrp") && !strstr(text, "(%rip)")) return;
    for (const char *at = text + strcspn(text, " \t"); *at && *at != '#'; at++) {
        const int length = (int)strspn(at, symbol_letters);
        if (length == 0) continue;
        const bool is_arm_register = starts_with(text, "adrp") && strchr(at, ',');
        if ((isalpha((unsigned char)*at) || *at == '_') && !strchr("%@", at[-1]) &&
            !is_arm_register && at[length] != ':' && !starts_with(at, "__tsan"))
            *APPEND(routine->uses) = (Use){format("%.*s", length, at), line, is_call};
        at += length - 1;
    }
}

static int by_symbol(const void *a, const void *b) {
    return strcmp(((const Routine *)a)->symbol, ((const Routine *)b)->symbol);
}

static const char *base_name(const char *file_directive) {
    const char *end = strrchr(file_directive, '"'), *start = end;
    while (start && start > file_directive && !strchr("\"/", start[-1]))
        start--;
    return end ? format("%.*s", (int)(end + 1 - start), start) : NULL;
}

Assembly assembly_read(const char *text) {
    Assembly assembly = {0};
    const char **files = scratch(MAX_FILES * sizeof *files);
    Routine *routine = NULL;
    Line line = {0};
    char *rest = format("%s", text), *after;
    for (char *at; (at = strsep(&rest, "\n"));) {
        if (!isblank((unsigned char)*at)) continue;
        at += strspn(at, " \t");
        if (starts_with(at, ".file")) {
            files[strtoul(at + strlen(".file"), NULL, 10) % MAX_FILES] = base_name(at);
        } else if (starts_with(at, ".type\t") && strstr(at, "function")) {
            const char *name = at + strlen(".type\t");
            routine = APPEND(assembly);
            routine->symbol = format("%.*s", (int)strspn(name, symbol_letters), name);
            line = (Line){0};
        } else if (routine && starts_with(at, ".loc") && isblank((unsigned char)at[4])) {
            line.file = files[strtoul(at + strlen(".loc"), &after, 10) % MAX_FILES];
            line.number = (int)strtol(after, NULL, 10);
            if (!routine->start.file) routine->start = line;
            if (line.file && line.number) *APPEND(routine->uses) = (Use){.line = line};
        } else if (routine && line.file && *at != '.') {
            read_instruction(routine, at, line);
        }
    }
    if (assembly.count) qsort(assembly.items, assembly.count, sizeof(Routine), by_symbol);
    return assembly;
}

const Routine *assembly_find(const Assembly *assembly, const char *symbol) {
    const Routine wanted = {.symbol = symbol};
    return assembly->count
               ? bsearch(&wanted, assembly->items, assembly->count, sizeof wanted, by_symbol)
               : NULL;
}
