#include "numbers.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each reader returns what follows the number, or null. Given null, it returns null.

// An underscore may stand between two digits. Appends to *value, and adds to *count.
static const char *read_digits(const char *at, uint64_t *value, uint64_t *count) {
    if (!at || !isdigit((unsigned char)*at)) return NULL;
    for (; isdigit((unsigned char)*at);
         at += at[1] == '_' && isdigit((unsigned char)at[2]) ? 2 : 1) {
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, *at - '0', value))
            return NULL;
        ++*count;
    }
    return at;
}

static bool multiply_by_power(uint64_t *value, uint64_t base, uint64_t exponent) {
    if (base < 2 && exponent > 1) exponent = 1;
    for (; exponent > 0 && *value > 0; exponent--)
        if (__builtin_mul_overflow(*value, base, value)) return false;
    return true;
}

static const char *read_whole(const char *at, uint64_t *value) {
    static const char units[] = "KMG";
    uint64_t digits = 0, decimals = 0, exponent = 0, base = 10;
    *value = 0;
    at = read_digits(at, value, &digits);
    if (at && *at == '.') at = read_digits(at + 1, value, &decimals);
    if (!at) return NULL;

    const char *unit = *at ? strchr(units, toupper((unsigned char)*at)) : NULL;
    if (unit) {
        base = 1024;
        exponent = (uint64_t)(unit - units) + 1;
        at++;
    } else if (*at == 'e' || *at == 'E') {
        at = read_digits(at + 1 + (at[1] == '+'), &exponent, &digits);
    } else if (*at == '^' && decimals == 0) {
        base = *value;
        *value = 1;
        at = read_digits(at + 1, &exponent, &digits);
    }
    if (!at || !multiply_by_power(value, base, exponent)) return NULL;
    for (; decimals > 0; decimals--, *value /= 10)
        if (*value % 10 != 0) return NULL;
    return at;
}

static const char *read_real(const char *at, float *value) {
    if (!at) return NULL;
    char *end;
    *value = strtof(at, &end);
    return end > at && isfinite(*value) ? end : NULL;
}

static bool is_end(const char *at) {
    return at && *at == '\0';
}

bool parse_whole(const char *text, uint64_t *value) {
    return is_end(read_whole(text, value));
}

bool parse_real(const char *text, float *value) {
    return is_end(read_real(text, value));
}

bool parse_pair(const char *text, float value[2]) {
    const char *comma = read_real(text, &value[0]);
    return comma && *comma == ',' && parse_real(comma + 1, &value[1]);
}

int parse_sides(const char *text, uint64_t *sides, int most) {
    for (int count = 1; count <= most; count++) {
        text = read_whole(text, &sides[count - 1]);
        if (is_end(text)) return count;
        if (!text || tolower((unsigned char)*text++) != 'x') break;
    }
    return 0;
}

Words words_for_count(uint64_t count) {
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    Words words = {""};
    for (int i = 0, used = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) words.text[used++] = ',';
        words.text[used++] = digits[i];
    }
    return words;
}

Words words_for_bytes(double bytes) {
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
    int unit = 0;
    for (bytes /= 1024; bytes >= 1024 && unit < 3; unit++)
        bytes /= 1024;
    Words words;
    snprintf(words.text, sizeof words.text, "%.1f %s", bytes, units[unit]);
    return words;
}

Words words_for_time(double us) {
    const double scale = us < 1e4 ? 1 : us < 1e7 ? 1e3 : 1e6;
    Words words;
    snprintf(words.text, sizeof words.text, "%.1f %s", us / scale,
             scale == 1     ? "us"
             : scale == 1e3 ? "ms"
                            : "s");
    return words;
}
