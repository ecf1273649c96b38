#include "spreadsheet.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/encoding.h"
#include "toolchain/support/text.h"

enum { MOST_BYTES = 16 << 20 };

const char *spreadsheet_text(const char *path) {
    const Text saved = read_or_fail(path, MOST_BYTES);
    char *decoded = text_from_bytes(saved.bytes, saved.length, AS_WINDOWS_1252);
    if (!decoded || starts_with(decoded, "PK\3\4"))
        fail(EXIT_USAGE, "%s is not text. Save it from the spreadsheet as CSV.", path);
    const char *text = format("%s", decoded);
    free(decoded);
    return text;
}

// Moves *at to what ends the cell. Excel keeps a number's zeros by writing ="007".
static const char *read_cell(const char **at, char separator, int *line) {
    Text cell = text_from("");
    *at += strspn(*at, " ");
    *at += starts_with(*at, "=\"");
    bool is_quoted = **at == '"';
    for (*at += is_quoted; **at && (is_quoted || (**at != separator && !strchr("\r\n", **at)));
         ++*at) {
        *line += **at == '\n';
        if (is_quoted && **at == '"' && (*at)[1] != '"') {
            is_quoted = false;
            continue;
        }
        *at += is_quoted && **at == '"';
        const bool is_hard_space = starts_with(*at, "\xC2\xA0");
        text_add(&cell, is_hard_space ? " " : *at, 1);
        *at += is_hard_space;
    }
    return trimmed(cell.bytes, cell.length);
}

Sheet spreadsheet_parse(const char *at, char separator) {
    Sheet sheet = {0};
    for (int line = 1; *at; line++) {
        Row row = {.line = line};
        bool is_empty = true;
        do {
            at += row.cells.count > 0;
            LIST_ADD(&row.cells, read_cell(&at, separator, &line));
            is_empty &= !*row.cells.items[row.cells.count - 1];
        } while (*at == separator);
        at += starts_with(at, "\r\n") ? 2 : *at != '\0';
        if (!is_empty) *APPEND(sheet) = row;
    }
    return sheet;
}

const char *cell_at(const Row *row, int column) {
    return column >= 0 && (size_t)column < row->cells.count ? row->cells.items[column] : "";
}
