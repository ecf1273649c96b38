// Reads text of [sections] and lines of `key = value`: an assignment's settings, or a card's.
#ifndef LADDER_INI_H
#define LADDER_INI_H

#include <stdbool.h>

typedef struct IniLine {
    int number;
    char *section;     // the name in brackets, if this line starts one; otherwise null
    char *key, *value; // the key is in lower case. A line with no = has no value
} IniLine;

// Reads the next line that is no comment, and cuts up the text to do so. `line` starts as zeros.
bool ini_next(char **text, IniLine *line);

// Without the white space around it.
char *trim(char *text);

#endif
