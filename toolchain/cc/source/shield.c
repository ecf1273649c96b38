#include "shield.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>

#include "toolchain/support/lexer.h"

enum { MOST_MACROS = 4096 };

// These are meant for the headers, or may be the C library's own macros, which the headers need.
static bool must_pass(const char *name) {
    const bool is_in_capitals = !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
    return *name == '_' || starts_with(name, "cuda") || starts_with(name, "CUDA") ||
           is_one_of(name, "assert bool true false offsetof NULL NAN INFINITY") ||
           (is_in_capitals && (starts_with(name, "M_") || starts_with(name, "EMU_") ||
                               strstr(name, "_MAX") || strstr(name, "_MIN")));
}

// Takes each name that the header uses into `colliding`, and each that it defines into `ours`.
static void find_collisions(const char *header, const List *macros, List *colliding, List *ours) {
    Lexeme previous = {LEX_END, "", ""};
    for (Lexeme word = lex_code(contents_of(header)); word.kind != LEX_END;
         previous = word, word = lex_code(word.end)) {
        for (size_t i = 0; word.kind == LEX_WORD && i < macros->count; i++) {
            List *list = lexeme_is(previous, "define") ? ours : colliding;
            if (lexeme_is(word, macros->items[i]) && !list_has(list, macros->items[i]))
                LIST_ADD(list, macros->items[i]);
        }
    }
}

const char *shielded_headers(const Stage *stage, const char *headers) {
    List macros = stage->macros;
    if (macros.count > MOST_MACROS) macros.count = MOST_MACROS;
    List colliding = {0}, ours = {0};
    glob_t found = {0};
    if (macros.count == 0) return headers;
    glob(format("%s/*.h", headers), 0, NULL, &found);
    glob(format("%s/*/*.h", headers), GLOB_APPEND, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        find_collisions(found.gl_pathv[i], &macros, &colliding, &ours);

    Text before = {0}, after = {0};
    FOR_EACH_STRING (name, colliding) {
        if (must_pass(name) || list_has(&ours, name)) continue;
        TEXT_PRINT(&before, "#pragma push_macro(\"%s\")\n#undef %s\n", name, name);
        TEXT_PRINT(&after, "#pragma pop_macro(\"%s\")\n", name);
    }
    const char *folder = before.length ? format("%s.shield", stage->sources.items[0]) : headers;
    for (size_t i = 0; before.length && i < found.gl_pathc; i++) {
        const char *wrapper = format("%s%s", folder, found.gl_pathv[i] + strlen(headers));
        mkdir(directory_of(wrapper), S_IRWXU);
        write_file(wrapper,
                   format("%s#include \"%s\"\n%s", before.bytes, found.gl_pathv[i], after.bytes));
    }
    globfree(&found);
    return folder;
}
