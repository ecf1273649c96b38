#include "stage.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lexer.h"
#include "mend.h"
#include "process.h"

typedef struct Stager {
    Stage stage;
    List folders; // to search for headers
    List names;   // of stage.originals, as the user would write them
    List copies;
} Stager;

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static const char *full_path(const char *path) {
    return realpath(path, scratch(PATH_MAX));
}

// Returns the name of the file's copy, which the loop in stage_program will write.
static const char *enlist(Stager *stager, const char *name, const char *extension) {
    const char *original = full_path(name);
    if (!original) fail(EXIT_NOT_BUILT, "cannot read %s: %s", name, strerror(errno));
    if (!is_file(original)) fail(EXIT_NOT_BUILT, "cannot read %s: it is not a plain file", name);
    for (size_t i = 0; i < stager->copies.count; i++)
        if (equal(stager->stage.originals.items[i], original) &&
            ends_with(stager->copies.items[i], extension))
            return stager->copies.items[i];
    const char *copy = workspace_file(format("file%zu%s", stager->copies.count, extension));
    LIST_ADD(&stager->stage.originals, original);
    LIST_ADD(&stager->names, name);
    LIST_ADD(&stager->copies, copy);
    return copy;
}

static const char *find_header(const Stager *stager, const char *header, const char *own_folder) {
    if (*header == '/') return is_file(header) ? header : NULL;
    const char *beside = !own_folder              ? ""
                         : equal(own_folder, ".") ? header
                                                  : format("%s/%s", own_folder, header);
    if (is_file(beside)) return beside;
    for (size_t i = 0; i < stager->folders.count; i++) {
        const char *path = format("%s/%s", stager->folders.items[i], header);
        if (is_file(path)) return path;
    }
    return NULL;
}

// The book's own bitmap headers need GL headers and a display, and ours do not.
static bool is_books_bitmap_header(const char *path) {
    Text text = {0};
    return (ends_with(path, "cpu_bitmap.h") || ends_with(path, "cpu_anim.h") ||
            ends_with(path, "gpu_anim.h")) &&
           text_read(&text, path, MAX_SOURCE_BYTES) && strstr(text.bytes, "gl_helper.h");
}

// Writes the name after an #include, pointed at its copy, and returns what follows the name.
static const char *stage_include(Stager *stager, const char *includer, const char *at, Text *copy) {
    const bool quoted = *at == '"';
    const size_t length = quoted || *at == '<' ? strcspn(at + 1, quoted ? "\"\n" : ">\n") : 0;
    if (length == 0 || at[length + 1] != (quoted ? '"' : '>')) return at;
    char *header = format("%.*s", (int)length, at + 1);
    for (char *slash = header; (slash = strchr(slash, '\\'));)
        *slash = '/';

    const char *path = find_header(stager, header, quoted ? directory_of(includer) : NULL);
    if (path && is_books_bitmap_header(path)) {
        text_add_string(
            &stager->stage.notes,
            format("%s: note: CUDA Ladder's header is used in place of %s.\n", includer, path));
        text_add_string(copy, format("<common/%s>", basename(path)));
    } else if (path) {
        text_add_string(copy, format("\"%s\"", enlist(stager, path, ".h")));
    } else {
        text_add_string(copy, format("%c%s%c", *at, header, at[length + 1]));
    }
    return at + length + 2;
}

// Whether a condition asks if __CUDA_ARCH__ is defined, rather than how large it is.
static bool tests_for_device(Lexeme directive) {
    if (!starts_with(directive.start, "if") && !lexeme_is(directive, "elif")) return false;
    bool names_it = false, compares = false;
    for (Lexeme part = directive; part.kind != LEX_NEWLINE && part.kind != LEX_END;
         part = lex_code(part.end)) {
        names_it |= lexeme_is(part, "__CUDA_ARCH__");
        compares |= part.kind == LEX_NUMBER && part.end - part.start >= 3;
    }
    return names_it && !compares;
}

static Text with_includes_staged(Stager *stager, const char *name, const char *at) {
    Text copy = {0};
    text_add_string(&copy, format("#line 1 %s\n", as_c_string(name)));
    size_t line = 1;
    for (bool line_is_fresh = true; *at;) {
        const Lexeme lexeme = lex(at);
        const char *next = lexeme.end;
        const Lexeme directive =
            line_is_fresh && *at == '#' ? lex_code(next) : (Lexeme){LEX_END, "", ""};
        if (lexeme_is(directive, "include")) next = lex_code(directive.end).start;
        text_add(&copy, at, (size_t)(next - at));
        if (lexeme_is(directive, "include")) next = stage_include(stager, name, next, &copy);
        if (!stager->stage.arch_test && tests_for_device(directive))
            stager->stage.arch_test = format("%s:%zu", name, line);

        if (lexeme.kind != LEX_SPACE && lexeme.kind != LEX_COMMENT)
            line_is_fresh = lexeme.kind == LEX_NEWLINE;
        for (; at < next; at++)
            line += *at == '\n';
    }
    return copy;
}

static void stage_file(Stager *stager, const char *name, const char *copy_path) {
    Text original = {0};
    if (!text_read(&original, name, MAX_SOURCE_BYTES))
        fail(EXIT_NOT_BUILT, "cannot read %s: %s", name,
             errno == EFBIG ? "a source file may be up to 16 MiB long" : strerror(errno));
    const Mended mended = mend(name, original);
    if (mended.refusal) fail(EXIT_NOT_BUILT, "cannot compile %s: %s.", name, mended.refusal);
    if (mended.note) text_add_string(&stager->stage.notes, mended.note);
    if (mended.suspect) text_add_string(&stager->stage.suspects, mended.suspect);
    text_add_string(&stager->stage.all_text, mended.text.bytes);
    write_file(copy_path, with_includes_staged(stager, name, mended.text.bytes).bytes);
}

// Through a link with a plain name. `inner` is a folder within, if any.
static void add_include_folder(Stage *stage, const char *folder, const char *inner) {
    const char *target = full_path(folder),
               *link = workspace_file(format("folder%zu", stage->flags.count));
    if (target && symlink(target, link) == 0)
        LIST_ADD(&stage->flags, format("-I%s%s", link, inner));
}

static void add_macros(Stage *stage, const List *macros) {
    Text header = {0};
    for (size_t i = 0; i < macros->count; i++) {
        const char *flag = macros->items[i], *name = flag + strlen("-D");
        const int length = (int)strcspn(name, "=");
        if (is_shell_safe(flag))
            LIST_ADD(&stage->flags, flag);
        else
            text_add_string(&header, format("#define %.*s %s\n", length, name,
                                            name[length] ? name + length + 1 : "1"));
    }
    if (header.length == 0) return;
    write_file(workspace_file("macros.h"), header.bytes);
    LIST_ADD(&stage->flags, "-include", workspace_file("macros.h"));
}

Stage stage_program(const Request *request, const char *our_headers) {
    Stager stager = {0};
    Stage *stage = &stager.stage;
    for (size_t i = 0; i < request->include_folders.count; i++) {
        const char *folder = request->include_folders.items[i];
        if (is_file(format("%s/cuda_runtime.h", folder))) continue; // each build brings its own
        if (!starts_with(folder, "/usr/include")) LIST_ADD(&stager.folders, folder);
        add_include_folder(stage, folder, "");
    }
    add_include_folder(stage, our_headers, "");
    add_include_folder(stage, our_headers, "/common"); // so that "../common/book.h" is found
    add_macros(stage, &request->macros);

    for (size_t i = 0; i < request->sources.count; i++) {
        const char *name = request->sources.items[i], *extension = strrchr(name, '.');
        extension = strcasecmp(extension, ".cu") == 0 ? ".cu"
                    : equal(extension, ".c")          ? ".c"
                                                      : ".cpp";
        const char *copy = enlist(&stager, name, extension);
        if (!list_has(&stage->sources, copy)) LIST_ADD(&stage->sources, copy);
    }
    for (size_t i = 0; i < stager.copies.count; i++)
        stage_file(&stager, stager.names.items[i], stager.copies.items[i]);

    // For an #include whose name comes from a macro, which the scan above cannot follow.
    if (symlink(full_path(directory_of(request->sources.items[0])), workspace_file("beside")) == 0)
        LIST_ADD(&stage->beside_flags, "-idirafter", workspace_file("beside"));
    return *stage;
}
