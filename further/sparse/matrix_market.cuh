// Reads a Matrix Market file:
//
//   %%MatrixMarket matrix coordinate real general
//   % a comment
//   3 4 2        rows, columns and entries
//   1 1 0.5      a row, a column and a value, counting from 1
//   3 2 -1e3
#pragma once

#include <errno.h>
#include <float.h>
#include <strings.h>

#include "matrices.cuh"

enum { MOST_IN_A_FILE = 1 << 28 }; // rows, columns or entries

struct MarketFile {
    const char *path;
    FILE *file;
    long line_number;
    char line[1 << 16], *rest;
    bool has_values;
    float mirror; // what an entry's mirror image is multiplied by, or 0 if it has none
    size_t rows, columns, entries;
};

[[noreturn]] static void refuse_line(const MarketFile *market, const char *fault) {
    demo_refuse("%s:%ld: %s", market->path, market->line_number, fault);
}

// A line may end in LF, CR LF or CR.
static bool read_line(MarketFile *market) {
    size_t length = 0;
    int byte;
    market->line_number++;
    while ((byte = getc_unlocked(market->file)) != EOF && byte != '\n' && byte != '\r') {
        if (byte == 0 || length + 1 == sizeof market->line)
            refuse_line(market,
                        "this is not a line of text. If the file is compressed, unpack it first");
        market->line[length++] = (char)byte;
    }
    if (byte == '\r' && (byte = getc(market->file)) != '\n') ungetc(byte, market->file);
    if (ferror(market->file)) demo_refuse("cannot read %s: %s", market->path, strerror(errno));
    market->line[length] = '\0';
    market->rest = market->line;
    return length > 0 || byte != EOF;
}

static const char *next_word(MarketFile *market) {
    const char *word = strtok_r(market->rest, " \t", &market->rest);
    return word ? word : "";
}

// Passes over comments and blank lines.
static bool read_data_line(MarketFile *market) {
    while (read_line(market))
        if (!strchr("%", market->line[strspn(market->line, " \t")])) return true;
    return false;
}

static size_t next_whole(MarketFile *market, const char *what, size_t least, size_t most) {
    const char *word = next_word(market);
    char *end, fault[160];
    const long long value = strtoll(word, &end, 10);
    if (*word && !*end && value >= (long long)least && value <= (long long)most) return value;
    snprintf(fault, sizeof fault, "%s must be a whole number from %zu to %zu, and is '%.30s'", what,
             least, most, word);
    refuse_line(market, fault);
}

static float next_value(MarketFile *market) {
    const char *word = next_word(market);
    char *end;
    const double value = strtod(word, &end);
    if (!*word || *end || !(fabs(value) <= FLT_MAX))
        refuse_line(market, "the value must be a number that fits in a float");
    return (float)value;
}

static bool is_word(const char *word, const char *wanted) {
    return strcasecmp(word, wanted) == 0;
}

static void read_banner(MarketFile *market) {
    if (!read_line(market) || !strcasestr(next_word(market), "%MatrixMarket") ||
        !is_word(next_word(market), "matrix"))
        refuse_line(market, "a Matrix Market file starts with %%MatrixMarket matrix");
    if (!is_word(next_word(market), "coordinate"))
        refuse_line(market, "the format must be coordinate, which is the sparse one");
    const char *field = next_word(market), *symmetry = next_word(market);
    market->has_values = !is_word(field, "pattern");
    if (market->has_values && !is_word(field, "real") && !is_word(field, "integer") &&
        !is_word(field, "double"))
        refuse_line(market, "the values must be real, integer or pattern");
    market->mirror = is_word(symmetry, "symmetric")        ? 1
                     : is_word(symmetry, "skew-symmetric") ? -1
                                                           : 0;
    if (market->mirror == 0 && !is_word(symmetry, "general"))
        refuse_line(market, "the matrix must be general, symmetric or skew-symmetric");
}

// Reads as far as the sizes, so that the caller can see whether the rest will fit.
static void open_market_file(MarketFile *market, const char *path) {
    market->path = path;
    market->file = fopen(path, "r");
    if (!market->file) demo_refuse("cannot read %s: %s", path, strerror(errno));
    read_banner(market);
    if (!read_data_line(market)) refuse_line(market, "the file ends before its sizes");
    market->rows = next_whole(market, "the number of rows", 1, MOST_IN_A_FILE);
    market->columns = next_whole(market, "the number of columns", 1, MOST_IN_A_FILE);
    market->entries = next_whole(market, "the number of entries", 0, MOST_IN_A_FILE);
    if (*next_word(market)) refuse_line(market, "there must be just three sizes");
    if (market->mirror != 0 && market->rows != market->columns)
        refuse_line(market, "a symmetric matrix must be square");
}

struct Entry {
    unsigned row, column;
    float value;
};

static std::vector<Entry> read_entries(MarketFile *market) {
    std::vector<Entry> entries;
    for (size_t i = 0; i < market->entries; i++) {
        if (!read_data_line(market)) refuse_line(market, "the file ends before its last entry");
        const unsigned row = (unsigned)next_whole(market, "the row", 1, market->rows) - 1,
                       column = (unsigned)next_whole(market, "the column", 1, market->columns) - 1;
        const float value = market->has_values ? next_value(market) : 1;
        if (*next_word(market)) refuse_line(market, "there is more on this line than one entry");
        entries.push_back({row, column, value});
        if (market->mirror != 0 && row != column)
            entries.push_back({column, row, market->mirror * value});
    }
    if (read_data_line(market)) refuse_line(market, "there are more entries than the sizes say");
    fclose(market->file);
    return entries;
}

// The entries may come in any order. Two for one place are both kept, and so are added.
static HostMatrix read_matrix(MarketFile *market) {
    const std::vector<Entry> entries = read_entries(market);
    HostMatrix a = {(unsigned)market->columns, std::vector<unsigned>(market->rows + 1),
                    std::vector<unsigned>(entries.size()), std::vector<float>(entries.size())};
    for (const Entry &entry : entries)
        a.starts[entry.row]++;
    for (size_t row = 1; row <= market->rows; row++) // each row's end, until it is filled
        a.starts[row] += a.starts[row - 1];
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        const unsigned place = --a.starts[entry->row];
        a.columns[place] = entry->column;
        a.values[place] = entry->value;
    }
    return a;
}
