// Reads a table as spreadsheets save it: with commas, semicolons or tabs, in UTF-8, UTF-16 or
// Windows-1252.
#ifndef GRADER_SPREADSHEET_H
#define GRADER_SPREADSHEET_H

#include "toolchain/support/text.h"

typedef struct Row {
    List cells; // without spaces at their ends
    int line;
} Row;

typedef ARRAY_OF(Row) Sheet; // without the empty rows

// As UTF-8. Exits with a message if the file cannot be read, or is not text.
const char *spreadsheet_text(const char *path);

Sheet spreadsheet_parse(const char *text, char separator);

// Empty if the row has no such column, or the column is -1.
const char *cell_at(const Row *row, int column);

#endif
