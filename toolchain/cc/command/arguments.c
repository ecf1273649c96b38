#include "arguments.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

#include "toolchain/support/process.h"

bool takes(Parser *parser, const char *names) {
    FOR_EACH_STRING (name, split(names, " ")) {
        if (!starts_with(parser->argument, name)) continue;
        const char *after = parser->argument + strlen(name);
        const bool may_be_joined = is_one_of(name, "-I -D -U -L -l -o -isystem") ||
                                   (equal(name, "-t") && isdigit((unsigned char)*after));
        if (*after && *after != '=' && !may_be_joined) continue;
        parser->value = *after ? after + (*after == '=') : *parser->rest++;
        if (!parser->value || !*parser->value) fail(EXIT_USAGE, "%s needs a value", name);
        return true;
    }
    return false;
}

void add_values(List *list, const char *prefix, const Parser *parser) {
    Text value = {0};
    bool quoted = false;
    for (int depth = 0, i = 0;; i++) {
        const char letter = parser->value[i];
        if (!letter || (letter == ',' && !quoted && !depth && parser->splits_commas)) {
            if (value.length) LIST_ADD(list, format("%s%s", prefix, value.bytes));
            if (!letter) return;
            value = (Text){0};
            continue;
        }
        quoted ^= letter == '"';
        depth += (letter == '(' || letter == '{') - (letter == ')' || letter == '}');
        if (letter == '\\' && parser->value[i + 1] == ',') i++;
        text_add(&value, &parser->value[i], 1);
    }
}

void add_paths(List *list, const char *prefix, const Parser *parser) {
    if (access(parser->value, F_OK) == 0)
        LIST_ADD(list, format("%s%s", prefix, parser->value));
    else
        add_values(list, prefix, parser);
}

const char *as_path(const char *path) {
    return *path == '@' || *path == '-' ? format("./%s", path) : path;
}

char **with_options_files_read(char **arguments) {
    List all = {0};
    for (Parser parser = {.rest = arguments}; (parser.argument = *parser.rest++);) {
        wordexp_t words;
        if (!takes(&parser, "-optf --options-file")) {
            LIST_ADD(&all, parser.argument);
            continue;
        }
        const char *text = with_replaced(contents_of(parser.value), "\r\n", ' ');
        if (access(parser.value, R_OK) != 0 || wordexp(text, &words, WRDE_NOCMD) != 0)
            fail(EXIT_USAGE, "cannot read options from %s", parser.value);
        for (size_t i = 0; i < words.we_wordc; i++)
            LIST_ADD(&all, format("%s", words.we_wordv[i]));
        wordfree(&words);
    }
    return all.count ? (char **)all.items : arguments;
}
