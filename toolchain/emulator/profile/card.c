#include "card.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/encoding.h"
#include "common/base/ini.h"
#include "reports/page.h"

enum { MOST_FILE_BYTES = 1 << 16 };
static const double LEAST_FIGURE = 1e-6, MOST_FIGURE = 1e6;

Card card;

static const struct {
    const char *key;
    double *value;
} figures[] = {
#define X(figure) {#figure, &card.figure},
    CARD_FIGURES(X)
#undef X
};

// Returns what is wrong with it, or null.
static const char *take(const char *key, const char *value) {
    if (strcmp(key, "title") == 0) {
        snprintf(card.title, sizeof card.title, "%s", value);
        return NULL;
    }
    if (strcmp(key, "measured") == 0) {
        card.is_measured = strcmp(value, "yes") == 0;
        return card.is_measured || strcmp(value, "no") == 0 ? NULL : "must be yes or no";
    }
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (strcmp(key, figures[i].key) != 0) continue;
        char *end;
        const double number = *figures[i].value = strtod(value, &end);
        return !*end && number >= LEAST_FIGURE && number <= MOST_FIGURE
                   ? NULL
                   : "must be a number above 0, and at most a million";
    }
    return "is not one of a card's keys";
}

static void parse(const char *bytes, size_t length) {
    char *const text = text_from_bytes(bytes, length, AS_WINDOWS_1252), *rest = text;
    if (!text || length > MOST_FILE_BYTES)
        refuse_usage("%s: a card's file is text of at most 64 KiB", card.name);
    for (IniLine line = {0}; ini_next(&rest, &line);) {
        // In a card, any # starts a comment.
        const char *fault =
            line.value ? take(line.key, trim(strsep(&line.value, "#"))) : "needs = and a value";
        if (fault)
            refuse_usage("%s:%d: '%.40s' %s", card.name, line.number, line.key ?: line.section,
                         fault);
    }
    free(text);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (*figures[i].value == 0) refuse_usage("%s: %s is missing", card.name, figures[i].key);
    if (!*card.title) refuse_usage("%s: title is missing", card.name);
}

void card_load(void) {
    static char text[MOST_FILE_BYTES + 2];
    card.name = emu_settings.card ?: "h100";
    Phrase names = {""};
    const char *file_name;
    for (size_t i = 0; (file_name = embedded_name(i)); i++) {
        const char *ending = strstr(file_name, ".card");
        if (!ending) continue;
        names = phrase("%s%.*s, ", names.text, (int)(ending - file_name), file_name);
        if (strcasecmp(phrase("%s.card", card.name).text, file_name) != 0) continue;
        card.name = strndup(file_name, (size_t)(ending - file_name));
        parse(embedded_file(file_name), strlen(embedded_file(file_name)));
        return;
    }
    FILE *file = fopen(card.name, "r");
    const size_t length = file ? fread(text, 1, sizeof text - 1, file) : 0;
    if (!file || ferror(file))
        refuse_usage("--card: '%s' is not accepted (%s); give %sor a card's file", card.name,
                     strerror(errno), names.text);
    fclose(file);
    parse(text, length);
}

Phrase card_text(void) {
    return phrase("%s%s", card.title, card.is_measured ? "" : " (not measured: from data sheets)");
}

Residency card_residency(unsigned threads, size_t shared_bytes, unsigned registers) {
    const Hardware hardware = {.capability = h100.capability,
                               .warps = (unsigned)card.resident_warps,
                               .blocks = (unsigned)card.resident_blocks,
                               .shared_bytes = (size_t)(card.shared_kib * 1024)};
    return hardware_residency(hardware, threads, shared_bytes, registers);
}
