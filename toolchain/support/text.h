// Strings, lists of them, and whole files. A build is short, so nothing is freed piecemeal.
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <stdbool.h>

#include "common/base/array.h"
#include "common/base/console.h"

enum { EXIT_NOT_BUILT = 1, EXIT_USAGE = 2 };

// A file's name may hold control characters, which a terminal would obey. This puts ? for each.
char *make_printable(char *string);

// What the program is called, and its exit status when the machine lets it down.
extern const char *program_name;
extern int failure_status;

// Each prints the name and the message, on one line. The second then exits.
void say(const char *pattern, ...) PRINTF_LIKE(1);
_Noreturn void fail(int status, const char *pattern, ...) PRINTF_LIKE(2);

// Zeroed memory that lasts until scratch_release.
void *scratch(size_t bytes);
void scratch_release(void);

// Returns an array with room for `needed` items, which starts with the old one's.
void *grown(void *items, size_t *capacity, size_t needed, size_t item_bytes);

char *format(const char *pattern, ...) PRINTF_LIKE(1);
bool equal(const char *a, const char *b);
bool starts_with(const char *string, const char *start);
bool ends_with(const char *string, const char *end);
bool is_one_of(const char *word, const char *words); // which have spaces between them
char *trimmed(const char *start, size_t length);     // a copy, with no white space around it
char *up_to(const char *string, const char *stops);  // a copy of what comes before any of those
char *with_replaced(const char *string, const char *letters, char by);
const char *as_c_string(const char *string);
const char *directory_of(const char *path);

// From the root, and through no link. Null if `path` is null or leads nowhere.
const char *full_path(const char *path);

// Once anything is added, even nothing, `bytes` ends with a zero.
typedef struct Text {
    char *bytes;
    size_t length, capacity;
} Text;

Text text_from(const char *string);
void text_add(Text *text, const char *bytes, size_t length);
void text_add_string(Text *text, const char *string);
#define TEXT_PRINT(text, ...) text_add_string(text, format(__VA_ARGS__))

// Returns false, with errno set, if the file cannot be read or is longer than `limit`.
bool text_read(Text *text, const char *path, size_t limit);
Text read_or_fail(const char *path, size_t limit);
const char *contents_of(const char *path); // empty if it cannot be read
void write_bytes(const char *path, const char *bytes, size_t length);
void write_file(const char *path, const char *contents);

// Once anything is added, `items` ends with a null, as a command's arguments must.
typedef ARRAY_OF(const char *) List;

// The list is worked out once, so it may be a call.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares `string`
#define FOR_EACH_STRING(string, list)                                                              \
    for (const char **string##_at = (list).items, *string; string##_at && (string = *string##_at); \
         string##_at++)
// NOLINTEND(bugprone-macro-parentheses)

#define LIST(...) list_of((const char *const[]){__VA_ARGS__, NULL})
#define LIST_ADD(list, ...) list_add_each(list, (const char *const[]){__VA_ARGS__, NULL})
List list_of(const char *const *items);
List split(const char *words, const char *separators);
void list_add_each(List *list, const char *const *items);
void list_add_list(List *list, const List *more);
void list_add_words(List *list, const char *words, const char *separators);
List list_from(const List *list, size_t first);
bool list_has(const List *list, const char *item);

#endif
