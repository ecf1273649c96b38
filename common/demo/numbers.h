// Parses numbers such as 2^28 and 64K, and formats them for people.
#ifndef LADDER_NUMBERS_H
#define LADDER_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

// 1000, 1_000, 1e3, 2^10, or 1K (with K, M and G as powers of 1024). False for junk or overflow.
bool parse_whole(const char *text, uint64_t *value);

// A finite float, or two of them with a comma between.
bool parse_real(const char *text, float *value);
bool parse_pair(const char *text, float value[2]);

// Up to `most` numbers with an x between them. Returns how many, or 0 for anything else.
int parse_sides(const char *text, uint64_t *sides, int most);

typedef struct Words {
    char text[48];
} Words;

Words words_for_count(uint64_t count); // 33,792
Words words_for_bytes(double bytes);   // 1.5 GiB
Words words_for_time(double us);       // 12.3 ms

#endif
