// Strings, lists of them, and whole files. A build is short, so nothing is freed piecemeal.
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { EXIT_NOT_BUILT = 1, EXIT_USAGE = 2 };

// A file's name may hold control characters, which a terminal would obey. This puts ? for each.
char *make_printable(char *string);

// What the program is called, and its exit status when the machine lets it down.
extern const char *program_name;
extern int failure_status;

// Prints the name and the message, and exits.
_Noreturn void fail(int status, const char *pattern, ...) PRINTF_LIKE(2);

// Zeroed memory that lasts until scratch_release.
void *scratch(size_t bytes);
void scratch_release(void);

// Returns an array with room for `needed` items, which starts with the old one's.
void *scratch_grow(void *items, size_t *capacity, size_t needed, size_t item_bytes);

char *format(const char *pattern, ...) PRINTF_LIKE(1);
bool equal(const char *a, const char *b);
bool starts_with(const char *string, const char *start);
bool ends_with(const char *string, const char *end);
bool is_one_of(const char *word, const char *words); // which have spaces between them
char *trimmed(const char *start, size_t length);     // a copy, with no white space around it
const char *as_c_string(const char *string);
const char *directory_of(const char *path);

// From the root, and through no link. Null if `path` is null or leads nowhere.
const char *full_path(const char *path);

// Once anything is added, even nothing, `bytes` ends with a zero.
typedef struct Text {
    char *bytes;
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *bytes, size_t length);
void text_add_string(Text *text, const char *string);

// Returns false, with errno set, if the file cannot be read or is longer than `limit`.
bool text_read(Text *text, const char *path, size_t limit);
const char *contents_of(const char *path); // empty if it cannot be read
void write_bytes(const char *path, const char *bytes, size_t length);
void write_file(const char *path, const char *contents);

// Once anything is added, `items` ends with a null, as a command's arguments must.
typedef struct List {
    const char **items;
    size_t count, capacity;
} List;

#define LIST_ADD(list, ...) list_add_each(list, (const char *const[]){__VA_ARGS__, NULL})
void list_add_each(List *list, const char *const *items);
void list_add_list(List *list, const List *more);
void list_add_words(List *list, const char *words, const char *separators);
List list_from(const List *list, size_t first);
bool list_has(const List *list, const char *item);

#endif
