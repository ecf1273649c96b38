#include "stage.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "toolchain/support/files.h"
#include "toolchain/support/lexer.h"
#include "toolchain/support/normalise.h"
#include "toolchain/support/process.h"

// Returns the name of the file's copy, which the loop in stage_program will write.
static const char *enlist(Stage *stage, const char *name, const char *extension) {
    const char *original = full_path(name);
    if (!original) fail(EXIT_NOT_BUILT, "cannot read %s: %s", name, strerror(errno));
    if (!is_file(original)) fail(EXIT_NOT_BUILT, "cannot read %s: it is not a plain file", name);
    for (size_t i = 0; i < stage->copies.count; i++)
        if (equal(stage->originals.items[i], original) &&
            ends_with(stage->copies.items[i], extension))
            return stage->copies.items[i];
    static size_t files_staged; // by this process, which may stage several programs
    const char *copy = workspace_file(format("file%zu%s", files_staged++, extension));
    LIST_ADD(&stage->originals, original);
    LIST_ADD(&stage->names, name);
    LIST_ADD(&stage->copies, copy);
    return copy;
}

static const char *find_header(const Stage *stage, const char *header, const char *own_folder) {
    if (*header == '/') return is_file(header) ? header : NULL;
    const char *beside = !own_folder              ? ""
                         : equal(own_folder, ".") ? header
                                                  : format("%s/%s", own_folder, header);
    if (is_file(beside)) return beside;
    FOR_EACH_STRING (folder, stage->folders) {
        const char *path = format("%s/%s", folder, header);
        if (is_file(path)) return path;
    }
    return NULL;
}

static bool has_words(const char *text, const char *first, const char *second) {
    for (Lexeme word = lex_code(text); word.kind != LEX_END; word = lex_code(word.end))
        if (lexeme_is(word, first) && (!second || lexeme_is(lex_code(word.end), second)))
            return true;
    return false;
}

bool stage_has_word(const Stage *stage, const char *word) {
    return has_words(stage->all_text.bytes, word, NULL);
}

// Returns a link to the folder, with a plain name, or null if there is no such folder.
static const char *link_to(const char *folder) {
    static size_t links_made;
    const char *target = full_path(folder),
               *link = workspace_file(format("folder%zu", links_made++));
    return target && symlink(target, link) == 0 ? link : NULL;
}

// A macro may name a header that lies beside the file that includes it.
static void expect_computed_include(Stage *stage, const char *includer) {
    const char *folder = directory_of(includer), *link = link_to(folder);
    stage->has_computed_includes = true;
    if (!link || list_has(&stage->linked, folder)) return;
    LIST_ADD(&stage->links, link);
    LIST_ADD(&stage->linked, folder);
    LIST_ADD(&stage->beside_flags, "-idirafter", link);
}

// The book's own bitmap headers need GL headers and a display, and ours do not.
static bool is_books_bitmap_header(const char *path) {
    Text text = {0};
    return (ends_with(path, "cpu_bitmap.h") || ends_with(path, "cpu_anim.h") ||
            ends_with(path, "gpu_anim.h")) &&
           text_read(&text, path, MAX_SOURCE_BYTES) &&
           has_words(text.bytes, "include", "\"gl_helper.h\"");
}

// Writes the name after an #include, pointed at its copy, and returns what follows the name.
static const char *stage_include(Stage *stage, const char *includer, const char *at, Text *copy) {
    const bool quoted = *at == '"';
    if (lex(at).kind == LEX_WORD) expect_computed_include(stage, includer);
    const size_t length = quoted || *at == '<' ? strcspn(at + 1, quoted ? "\"\n" : ">\n") : 0;
    if (length == 0 || at[length + 1] != (quoted ? '"' : '>')) return at;
    const char *header = with_replaced(format("%.*s", (int)length, at + 1), "\\", '/');

    const char *path = find_header(stage, header, quoted ? directory_of(includer) : NULL);
    if (path && is_books_bitmap_header(path) && !stage_has_word(stage, "glutInit")) {
        TEXT_PRINT(&stage->notes, "%s: note: CUDA Ladder's header is used in place of %s.\n",
                   includer, path);
        TEXT_PRINT(copy, "<common/%s>", basename(path));
    } else if (path) {
        TEXT_PRINT(copy, "\"%s\"", enlist(stage, path, ".h"));
    } else {
        TEXT_PRINT(copy, "%c%s%c", *at, header, at[length + 1]);
    }
    return at + length + 2;
}

// Whether a word starts something like `texture<float, 2> name`.
static bool is_texture_reference(Lexeme word) {
    Lexeme next = lex_code(word.end);
    if (!lexeme_is(word, "texture") || !lexeme_is(next, "<")) return false;
    do
        next = lex_code(next.end);
    while (next.kind == LEX_WORD || next.kind == LEX_NUMBER || lexeme_is(next, ","));
    return lexeme_is(next, ">") && lex_code(next.end).kind == LEX_WORD;
}

static Text with_includes_staged(Stage *stage, const char *name, const char *at) {
    Text copy = text_from(format("#line 1 %s\n", as_c_string(make_printable(format("%s", name)))));
    char last_code = ';';
    for (bool line_is_fresh = true; *at;) {
        const Lexeme lexeme = lex(at);
        const char *next = lexeme.end;
        const Lexeme directive =
            line_is_fresh && *at == '#' ? lex_code(next) : (Lexeme){LEX_END, "", ""};
        if (lexeme_is(directive, "include")) next = lex_code(directive.end).start;
        if (lexeme_is(directive, "define")) {
            const Lexeme macro = lex_code(directive.end);
            LIST_ADD(&stage->macros, format("%.*s", (int)(macro.end - macro.start), macro.start));
        }
        const bool is_reference = is_texture_reference(lexeme) &&
                                  !has_words(stage->all_text.bytes, "struct", "texture") &&
                                  !has_words(stage->all_text.bytes, "class", "texture");
        stage->has_texture_references |= is_reference;
        if (is_reference)
            text_add_string(&copy, strchr("(,", last_code) ? "LadderTexture" : "LADDER_TEXTURE");
        else
            text_add(&copy, at, (size_t)(next - at));
        if (lexeme.kind == LEX_SYMBOL) last_code = *at;
        if (lexeme_is(directive, "include")) next = stage_include(stage, name, next, &copy);

        if (lexeme.kind != LEX_SPACE && lexeme.kind != LEX_COMMENT)
            line_is_fresh = lexeme.kind == LEX_NEWLINE;
        at = next;
    }
    return copy;
}

static void list_accepted_lines(Text *calls, const char *name, const char *text) {
    if (!strstr(text, "NOCHECK")) return;
    int line = 1;
    for (Lexeme lexeme = lex(text); lexeme.kind != LEX_END; lexeme = lex(lexeme.end))
        for (const char *at = lexeme.start; at < lexeme.end; line += *at++ == '\n') {
            if (lexeme.kind != LEX_COMMENT || !starts_with(at, "NOCHECK")) continue;
            const char *after = at + strlen("NOCHECK"),
                       *words = *after == '(' ? up_to(after + 1, ")\n") : "";
            TEXT_PRINT(calls, "emu_accept_line(%s, %s); ",
                       as_c_string(format("%s:%d", basename(name), line)), as_c_string(words));
        }
}

static void stage_file(Stage *stage, const char *name, const char *copy_path) {
    Text original = {0};
    if (!text_read(&original, name, MAX_SOURCE_BYTES))
        fail(EXIT_NOT_BUILT, "cannot read %s: %s", name,
             errno == EFBIG ? "a source file may be up to 16 MiB long" : strerror(errno));
    const Normalised normalised = normalise(make_printable(format("%s", name)), original);
    if (normalised.refusal)
        fail(EXIT_NOT_BUILT, "cannot compile %s: %s.", name, normalised.refusal);
    if (normalised.note) text_add_string(&stage->notes, normalised.note);
    if (normalised.suspect) text_add_string(&stage->suspects, normalised.suspect);
    text_add_string(&stage->all_text, normalised.text.bytes);
    list_accepted_lines(&stage->accepted, name, normalised.text.bytes);
    write_file(copy_path, with_includes_staged(stage, name, normalised.text.bytes).bytes);
}

static void add_include_folder(Stage *stage, const char *flag, const char *folder, bool is_users) {
    if (is_file(format("%s/cuda_runtime.h", folder))) return; // each build brings its own
    const char *link = link_to(folder);
    if (!link) return;
    if (is_users && !starts_with(folder, "/usr/include")) {
        LIST_ADD(&stage->folders, folder);
        LIST_ADD(&stage->links, link);
        LIST_ADD(&stage->linked, folder);
    }
    LIST_ADD(&stage->flags, flag, link);
    LIST_ADD(&stage->debug_flags, format("-fdebug-prefix-map=%s=%s", link, folder));
}

// The compilers search these by themselves. Staging their headers too makes a change there show.
static void add_folders_from(Stage *stage, const char *variable) {
    FOR_EACH_STRING (folder, split(getenv(variable) ?: "", ":"))
        if (!is_file(format("%s/cuda_runtime.h", folder)) && !starts_with(folder, "/usr/"))
            LIST_ADD(&stage->folders, folder);
}

static void add_folders(Stage *stage, const Request *request, const char *our_headers) {
    FOR_EACH_STRING (folder, request->include_folders)
        add_include_folder(stage, "-I", folder, true);
    add_folders_from(stage, "CPATH");
    // A build system names its libraries so, and PyTorch alone has thousands of headers.
    FOR_EACH_STRING (folder, request->system_folders)
        add_include_folder(stage, "-isystem", folder, !request->is_toolkits);
    add_folders_from(stage, "CPLUS_INCLUDE_PATH");
    const char *ours = link_to(our_headers);
    if (!ours)
        fail(EXIT_NOT_BUILT, "%s is missing. Move bin/, lib/ and include/ together.", our_headers);
    LIST_ADD(&stage->flags, format("-I%s", ours),
             format("-I%s/common", ours)); // so that "../common/book.h" is found
    LIST_ADD(&stage->debug_flags, format("-fdebug-prefix-map=%s=.", ours));
}

static void add_macros(Stage *stage, const List *macros) {
    Text header = {0};
    FOR_EACH_STRING (flag, *macros) {
        const char *name = flag + strlen("-D");
        const int length = (int)strcspn(name, "=");
        LIST_ADD(&stage->macros, up_to(name, "=("));
        if (is_shell_safe(flag))
            LIST_ADD(&stage->flags, flag);
        else
            TEXT_PRINT(&header, "#define %.*s %s\n", length, name,
                       name[length] ? name + length + 1 : "1");
    }
    if (header.length == 0) return;
    write_file(workspace_file("macros.h"), header.bytes);
    LIST_ADD(&stage->flags, "-include", workspace_file("macros.h"));
}

static const char *language_of(const Request *request, const char *name) {
    if (request->language)
        return equal(request->language, "c++") ? ".cpp" : format(".%s", request->language);
    const char *extension = strrchr(name, '.');
    return strcasecmp(extension, ".cu") == 0 ? ".cu" : equal(extension, ".c") ? ".c" : ".cpp";
}

// Copies the files that have been enlisted, and so enlists those that they include.
static void copy_files(Stage *stage) {
    for (size_t i; (i = stage->files_copied) < stage->copies.count; stage->files_copied++)
        stage_file(stage, stage->names.items[i], stage->copies.items[i]);
    if (list_has(&stage->macros, "__BOOK_H__")) LIST_ADD(&stage->flags, "-DLADDER_OWN_BOOK_H");
    if (stage->has_texture_references)
        LIST_ADD(&stage->flags, "-include", "common/book/texture_references.h");
}

Stage stage_program(const Request *request, const char *our_headers) {
    Stage stage = {.all_text = text_from("")};
    add_folders(&stage, request, our_headers);
    add_macros(&stage, &request->macros);
    FOR_EACH_STRING (name, request->sources) {
        const char *copy = enlist(&stage, name, language_of(request, name));
        if (!list_has(&stage.sources, copy)) LIST_ADD(&stage.sources, copy);
    }
    FOR_EACH_STRING (name, request->forced_includes) {
        const char *path = find_header(&stage, name, ".");
        if (!path && !is_shell_safe(name))
            fail(EXIT_NOT_BUILT, "cannot read %s: %s", name, strerror(ENOENT));
        LIST_ADD(&stage.flags, "-include", path ? enlist(&stage, path, ".h") : name);
    }
    copy_files(&stage);
    return stage;
}

// The copy is reached through a header of the same name, in a folder that is searched first.
bool stage_header_named_by_macro(Stage *stage, const char *path) {
    for (size_t i = 0; stage->has_computed_includes && i < stage->links.count; i++) {
        if (!starts_with(path, format("%s/", stage->links.items[i]))) continue;
        const char *header = path + strlen(stage->links.items[i]) + 1,
                   *linked = stage->linked.items[i],
                   *folder = format("%s.named", stage->sources.items[0]);
        const char *forwarder = format("%s/%s", folder, header);
        if (strstr(header, "..") || is_file(forwarder)) return false;
        if (mkdir(folder, S_IRWXU) == 0) {
            List flags = LIST("-I", folder);
            list_add_list(&flags, &stage->flags);
            stage->flags = flags;
        }
        make_folder(directory_of(forwarder));
        const char *name = equal(linked, ".") ? header : format("%s/%s", linked, header);
        write_file(forwarder, format("#include \"%s\"\n", enlist(stage, name, ".h")));
        copy_files(stage);
        return true;
    }
    return false;
}
