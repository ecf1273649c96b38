#include "screens.h"

#include <stdio.h>
#include <string.h>

#include "common/base/escape.h"
#include "progress.h"

enum { BAR = 30, WIDTH = 80 };

const char *progress_bar(void) {
    const size_t done = count_done(), all = count_exercises();
    char bar[BAR + 1] = "";
    for (size_t i = 0; i < BAR; i++)
        bar[i] = i * all < done * BAR ? '#' : '.';
    return format("[%s] %zu of %zu done\n", bar, done, all);
}

void print_exercise(const Exercise *exercise) {
    const char *path = path_in_course(exercise->file);
    printf("\n%s, number %d\n  Read: %s\n  Edit: %s\n\n", exercise->name,
           (int)(exercise - all_exercises()) + 1,
           path_in_course(format("%s/README.md", exercise->lesson->folder)), path);
    const List lines = split(contents_of(path), "\r\n");
    size_t i = 0;
    for (; i < lines.count && starts_with(lines.items[i], "// "); i++) {
        escape_write(stdout, AS_LINE, lines.items[i] + strlen("// "));
        putchar('\n');
    }
    if (i) putchar('\n');
}

void print_hint(const Exercise *exercise, size_t index) {
    const List words = split(exercise->hints.items[index], " ");
    int column = printf("Hint %zu of %zu:", index + 1, exercise->hints.count);
    FOR_EACH_STRING (word, words) {
        if (column + strlen(word) >= WIDTH) column = printf("\n ") - 1;
        column += printf(" %s", word);
    }
    putchar('\n');
}

void print_list(const Exercise *current) {
    for (const Exercise *exercise = all_exercises(); exercise->name; exercise++)
        printf("  %-9s%-26s%s\n",
               is_done(exercise)     ? "done"
               : exercise == current ? "current"
                                     : "to come",
               exercise->name, path_in_course(exercise->file));
    fputs(progress_bar(), stdout);
}

// The names are the course's own, and need no escapes.
void print_list_as_json(const Exercise *current) {
    printf("{\"exercises\": [");
    for (const Exercise *exercise = all_exercises(); exercise->name; exercise++) {
        printf("%s\n  {\"name\": \"%s\", \"lesson\": \"%s\", \"file\": \"%s\", ",
               exercise == all_exercises() ? "" : ",", exercise->name, exercise->lesson->name,
               exercise->file);
        printf("\"done\": %s, \"current\": %s, \"fingerprint\": \"%s\"}",
               is_done(exercise) ? "true" : "false", exercise == current ? "true" : "false",
               fingerprint_of(contents_of(path_in_course(exercise->file))));
    }
    puts("\n]}");
}
