#include "mnemonic.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Sets of words, for the table.
#define SYNC "sync aligned "
#define BITS "b16 b32 b64"
#define INTEGERS "u16 u32 u64 s16 s32 s64"
#define REALS "f16 f16x2 bf16 bf16x2 f32 f64"
#define VALUES BITS " " INTEGERS " f32 f64"
#define ROUNDED REALS " rn rz rm rp ftz sat"
#define APPROXIMATE REALS " approx ftz"
#define COMPARISON                                                                                 \
    VALUES " f16 bf16 eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan and or xor "   \
           "ftz"
#define CONVERSION                                                                                 \
    ROUNDED " " INTEGERS " u8 s8 tf32 e4m3x2 e5m2x2 rna rni rzi rmi rpi satfinite relu"
#define ORDERS "relaxed acquire release acq_rel cta cluster gpu sys"
#define ACCESS VALUES " b8 u8 s8 v2 v4 global shared local weak volatile mmio L1 L2 " ORDERS
#define REDUCTIONS "and or xor add inc dec min max"
#define ATOMIC ACCESS " " REALS " " REDUCTIONS " noftz"
#define BARRIER "cta sync arrive red popc and or u32 pred"
#define MATRICES "b16 m8n8 x1 x2 x4 trans shared"
#define MBARRIER "b64 shared " ORDERS
#define BULK "shared global mbarrier bulk_group L2"
#define TENSOR "tile 1d 2d 3d 4d 5d"

#define AS_ROW(function, ...) {__VA_ARGS__},
static const struct Row {
    const char *name, *words;
    int type_count;
    unsigned fewest_operands;
    Architecture needs;
} rows[] = {PTX_INSTRUCTIONS(AS_ROW)};

#define AS_TEXT(word) #word,
static const char *const word_names[] = {PTX_WORDS(AS_TEXT)};

#define AS_NAMED_TYPE(name, ...) {#name, {__VA_ARGS__}},
static const struct {
    const char *name;
    Type type;
} types[] = {PTX_TYPES(AS_NAMED_TYPE)};

// Whether the word at `word` is among these, which have spaces between them.
static bool is_among(const char *word, const char *words) {
    const size_t length = strcspn(word, ".:");
    for (size_t next; *words; words += next + (words[next] == ' ')) {
        next = strcspn(words, " ");
        const bool is_open = words[next - 1] == '*';
        if ((is_open || next == length) && strncmp(word, words, next - is_open) == 0) return true;
    }
    return false;
}

static unsigned number_after(char letter, const char *word) {
    const char *found = memchr(word, letter, strcspn(word, "."));
    return found ? (unsigned)strtoul(found + 1, NULL, 10) : 0;
}

static void read_numbers(const char *word, Mnemonic *decoded) {
    if (is_among(word, "v2 v4 x1 x2 x4 1d 2d 3d 4d 5d"))
        decoded->count = (unsigned)(word[!isdigit((unsigned char)*word)] - '0');
    if (*word != 'm' || !isdigit((unsigned char)word[1])) return;
    decoded->m = number_after('m', word);
    decoded->n = number_after('n', word);
    decoded->k = number_after('k', word);
}

static bool fits(const char *text, const struct Row *row, Mnemonic *decoded) {
    const size_t length = strlen(row->name);
    if (strncmp(text, row->name, length) != 0) return false;
    *decoded = (Mnemonic){.row = (unsigned)(row - rows),
                          .fewest_operands = row->fewest_operands,
                          .needs = row->needs,
                          .count = 1};
    int type_count = 0;
    for (text += length; *text; text += strcspn(text, ".")) {
        if (*text++ != '.' || !is_among(text, row->words)) return false;
        for (Word word = 0; word < WORDS; word++)
            decoded->has[word] |= is_among(text, word_names[word]);
        for (size_t i = 0; i < sizeof types / sizeof *types; i++)
            if (is_among(text, types[i].name))
                decoded->types[type_count++ % MOST_TYPES] = types[i].type;
        decoded->has[WORD_cache_hint] |= strncmp(text, "L2::cache_hint", 14) == 0;
        read_numbers(text, decoded);
    }
    return row->type_count < 0 || type_count == row->type_count;
}

bool mnemonic_decode(const char *text, Mnemonic *decoded) {
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (fits(text, &rows[i], decoded)) return true;
    return false;
}

static bool has_kind(const Mnemonic *mnemonic, TypeKind kind) {
    for (int i = 0; i < MOST_TYPES; i++)
        if (mnemonic->types[i].kind == kind) return true;
    return false;
}

static Architecture first_for_words(const Mnemonic *mnemonic) {
    const char *name = rows[mnemonic->row].name;
    const bool is_mma = strcmp(name, "mma") == 0;
    if (mnemonic->has[WORD_cluster] || mnemonic->has[WORD_expect_tx] ||
        (is_mma && has_kind(mnemonic, DOUBLE) && mnemonic->m == 16) ||
        (has_kind(mnemonic, BFLOAT) && is_among(name, "add sub mul ex2 tanh setp set atom red")))
        return SM_90;
    if (has_kind(mnemonic, E4M3) || has_kind(mnemonic, E5M2)) return SM_89;
    if (has_kind(mnemonic, BFLOAT) || has_kind(mnemonic, TF32) || mnemonic->has[WORD_NaN] ||
        mnemonic->has[WORD_relu] || (is_mma && mnemonic->m == 16 && mnemonic->k > 8) ||
        (has_kind(mnemonic, HALF) && is_among(name, "min max")))
        return SM_80;
    return SM_75;
}

Architecture mnemonic_first_architecture(const Mnemonic *mnemonic) {
    const Architecture for_words = first_for_words(mnemonic);
    return for_words > mnemonic->needs ? for_words : mnemonic->needs;
}
