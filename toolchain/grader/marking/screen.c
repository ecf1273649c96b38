#include "screen.h"

#include <string.h>

#include "outline.h"

static const char SUFFIX[] = "_of_answer";

static bool is_reserved(Lexeme word) {
    static const char *const starts[] = {
        "emu_",   "EMU_",    "demo_",       "trace_launches", "trace_send", "ladder_",
        "__tsan", "__ubsan", "no_sanitize", "__no_sanitize",  "__SANITIZE", "disable_sanitizer"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (starts_with(word.start, starts[i])) return true;
    return lexeme_is(word, "emu");
}

// A backslash may split a name over lines. The lines that it saves are put after the joined one.
static const char *with_lines_joined(const char *source) {
    Text joined = text_from("");
    for (size_t saved = 0; *source; source++) {
        const size_t blanks = *source == '\\' ? strspn(source + 1, " \t") : 0;
        if (*source == '\\' && source[blanks + 1] == '\n') {
            source += blanks + 1;
            saved++;
            continue;
        }
        text_add(&joined, source, 1);
        for (; *source == '\n' && saved > 0; saved--)
            text_add_string(&joined, "\n");
    }
    return joined.bytes;
}

// The assignment's own names must stay as they are.
static bool is_the_tasks(const Task *task, Lexeme lexeme) {
    const char *word = format("%.*s", (int)(lexeme.end - lexeme.start), lexeme.start);
    FOR_EACH_STRING (file, task->files)
        if (line_of_word(contents_of(task_file(task, file)), word)) return true;
    return list_has(&task->functions, word);
}

const char *screen_rename(const Task *task, const char *source) {
    Text renamed = {0};
    bool has_any = false;
    for (Lexeme lexeme = lex(with_lines_joined(source)); lexeme.kind != LEX_END;
         lexeme = lex(lexeme.end)) {
        text_add(&renamed, lexeme.start, (size_t)(lexeme.end - lexeme.start));
        if (lexeme.kind != LEX_WORD || !is_reserved(lexeme) || is_the_tasks(task, lexeme)) continue;
        text_add_string(&renamed, SUFFIX);
        has_any = true;
    }
    return has_any ? renamed.bytes : source;
}

const char *screen_restore(const char *message) {
    Text restored = {0};
    for (const char *suffix; (suffix = strstr(message, SUFFIX)); message = suffix + strlen(SUFFIX))
        text_add(&restored, message, (size_t)(suffix - message));
    text_add_string(&restored, message);
    return restored.bytes;
}

// The answer's own headers, and ours, have plain names by now.
static bool stays_within_reach(const char *path) {
    if (starts_with(path, "/usr/include/") || starts_with(path, "/usr/local/cuda")) path++;
    return *path != '/' && !strstr(path, "..");
}

const char *screen_objection(const char *name, const char *source) {
    const char *text = with_lines_joined(source);
    for (Directive line = next_directive(text, text); line.name;
         line = next_directive(line.end, text)) {
        const bool reads = is_one_of(line.name, "include include_next import embed");
        // With #line, one file's kernels could pass for another's.
        if (equal(line.name, "line") || (*line.name >= '0' && *line.name <= '9'))
            return format("%s:%d: an answer may not use #line. Take that line out", name,
                          line_at(text, line.start));
        if (reads && !line.path)
            return format("%s:%d: an answer may not include a file by a macro. Give its name", name,
                          line_at(text, line.start));
        if (reads && !stays_within_reach(line.path))
            return format(
                "it does not compile: %s:%d: %s was not handed in. Hand it in with the answer",
                name, line_at(text, line.start), line.path);
    }
    return NULL;
}

// Whether the comment is all that stands between two braces.
static bool stands_alone(const char *source, const char *comment) {
    const char *found = strstr(source, comment), *before = found;
    while (before && before > source && strchr(" \t\n", before[-1]))
        before--;
    if (!found || before == source || before[-1] != '{') return false;
    found += strlen(comment);
    return found[strspn(found, " \t\n")] == '}';
}

bool screen_lacks_launch(const char *source) {
    return stands_alone(source, "// Your launch here.");
}

bool screen_is_blank(const char *source) {
    return stands_alone(source, "// Your kernel here.") && screen_lacks_launch(source) &&
           !strstr(source, "<<<");
}
