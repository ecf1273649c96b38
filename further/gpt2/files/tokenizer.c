// Byte-pair encoding. A pattern cuts the text into words, and each byte starts as a token. Then,
// within a word, the pair of neighbours that comes first in the list of merges becomes one token,
// again and again:
//
//     " lower"  ->  _ l o w e r  ->  _ l o w er  ->  _l o w er  ->  _l ow er  ->  ...  ->  _lower
#include "tokenizer.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/encoding.h"
#include "common/demo/demo.h"
#include "folder.h"

static const char END_OF_TEXT[] = "<|endoftext|>";

// Unicode's white space. PCRE2's \s has one character more.
#define SPACE "\\t-\\r\\x{85}\\p{Z}"

// An English ending; letters, digits or signs, with a space before them; or white space, which
// leaves its last character to the word after it.
static const char WORD[] = "'(?:s|t|re|ve|m|ll|d)| ?\\p{L}+| ?\\p{N}+| ?[^" SPACE "\\p{L}\\p{N}]+"
                           "|[" SPACE "]+(?![^" SPACE "])|[" SPACE "]+";

typedef struct Merge {
    int left, right, rank, result;
} Merge;

struct Tokenizer {
    int vocabulary, end_of_text, token_of_byte[256];
    char **bytes_of_token;
    Merge *merges; // sorted by their pairs
    size_t merge_count;
    pcre2_code *word;
    json_t *spellings, *merge_list; // as they were read
};

// ---- Reading the files

// The files spell each byte as a printable character: itself if it is one, and otherwise the next
// free one from U+0100. So a space is U+0120, which looks like a G with a dot.
typedef struct Alphabet {
    char letters[256][3]; // in UTF-8
    unsigned char byte_of_code[512];
} Alphabet;

static Alphabet make_alphabet(void) {
    Alphabet alphabet = {0};
    for (int byte = 0, spare = 256; byte < 256; byte++) {
        const bool is_printable = (byte > ' ' && byte <= '~') || (byte > 0xA0 && byte != 0xAD);
        const int code = is_printable ? byte : spare++;
        alphabet.byte_of_code[code] = (unsigned char)byte;
        alphabet.letters[byte][0] = (char)(code < 128 ? code : 0xC0 | code >> 6);
        alphabet.letters[byte][1] = (char)(code < 128 ? 0 : 0x80 | (code & 63));
    }
    return alphabet;
}

static char *bytes_spelled_by(const char *spelling, const Alphabet *alphabet) {
    char *bytes = demo_malloc(strlen(spelling) + 1), *next = bytes;
    while (*spelling) {
        const Character letter = utf8_first(spelling);
        *next++ = (char)alphabet->byte_of_code[letter.code % sizeof alphabet->byte_of_code];
        spelling += letter.bytes ? letter.bytes : 1;
    }
    *next = '\0';
    return bytes;
}

// The token that the vocabulary spells so, or -1.
static int token_of(const json_t *spellings, const char *spelling, size_t length) {
    char *name = strndup(spelling, length);
    const json_t *token = json_object_get(spellings, name);
    free(name);
    return token ? (int)json_integer_value(token) : -1;
}

static void read_vocabulary(Tokenizer *t, json_t *spellings, const Path *path) {
    const Alphabet alphabet = make_alphabet();
    const char *spelling;
    const json_t *value;
    json_object_foreach(spellings, spelling, value) {
        const json_int_t token = json_is_integer(value) ? json_integer_value(value) : -1;
        if (token < 0 || token >= t->vocabulary || t->bytes_of_token[token])
            refuse_file(path, "its tokens are not the model's %d", t->vocabulary);
        t->bytes_of_token[token] = bytes_spelled_by(spelling, &alphabet);
    }
    t->end_of_text = token_of(spellings, END_OF_TEXT, sizeof END_OF_TEXT);
    for (int byte = 0; byte < 256; byte++) {
        t->token_of_byte[byte] = token_of(spellings, alphabet.letters[byte], 2);
        if (t->token_of_byte[byte] < 0) refuse_file(path, "it has no token for the byte %d", byte);
    }
}

static int by_pair(const void *first, const void *second) {
    const Merge *a = first, *b = second;
    return a->left != b->left ? a->left - b->left : a->right - b->right;
}

// A merge is written "left right", or ["left", "right"].
static Merge parse_merge(const json_t *written, const json_t *spellings, int rank) {
    char both[1024] = "";
    const char *left = "", *right = "";
    if (json_unpack((json_t *)written, "[ss]", &left, &right) != 0 && json_is_string(written)) {
        left = json_string_value(written);
        right = strchr(left, ' ') ? strchr(left, ' ') + 1 : "";
    }
    const size_t length = strcspn(left, " ");
    snprintf(both, sizeof both, "%.*s%s", (int)length, left, right);
    return (Merge){token_of(spellings, left, length), token_of(spellings, right, strlen(right)),
                   rank, token_of(spellings, both, sizeof both)};
}

static void read_merges(Tokenizer *t, const json_t *list, const json_t *spellings,
                        const Path *path) {
    // Every token is a byte, the end of a text, or the result of a merge.
    t->merge_count = json_array_size(list);
    if (256 + (t->end_of_text >= 0) + t->merge_count < json_object_size(spellings))
        refuse_file(path, "it is cut short at %zu merges; delete it and fetch it again",
                    t->merge_count);
    t->merges = demo_malloc((t->merge_count + 1) * sizeof(Merge));
    for (size_t i = 0; i < t->merge_count; i++) {
        const Merge merge = t->merges[i] = parse_merge(json_array_get(list, i), spellings, (int)i);
        if (merge.left < 0 || merge.right < 0 || merge.result < 0)
            refuse_file(path, "merge %zu is not of two tokens that make a third", i + 1);
    }
    qsort(t->merges, t->merge_count, sizeof(Merge), by_pair);
}

static json_t *lines_of_merges(const Path *path) {
    json_t *lines = json_array();
    FILE *file = open_file(path);
    for (char line[1024]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\r\n")] = '\0';
        if (*line && !strstr(line, "#version")) json_array_append_new(lines, json_string(line));
    }
    fclose(file);
    return lines;
}

// It keeps `spellings` and `merge_list`, and names their paths if they are bad.
static Tokenizer *make_tokenizer(int vocabulary, json_t *spellings, const Path *of_spellings,
                                 json_t *merge_list, const Path *of_merges) {
    Tokenizer *t = demo_malloc(sizeof *t);
    const size_t table_bytes = (size_t)vocabulary * sizeof(char *);
    *t = (Tokenizer){.vocabulary = vocabulary,
                     .spellings = spellings,
                     .merge_list = merge_list,
                     .bytes_of_token = memset(demo_malloc(table_bytes), 0, table_bytes)};
    read_vocabulary(t, spellings, of_spellings);
    read_merges(t, merge_list, spellings, of_merges);

    int error;
    PCRE2_SIZE where;
    t->word = pcre2_compile((PCRE2_SPTR)WORD, sizeof WORD - 1, PCRE2_UTF, &error, &where, NULL);
    if (!t->word) console_fail(EXIT_FAILURE, "this PCRE2 was built without Unicode");
    return t;
}

Tokenizer *tokenizer_open(const char *folder, int vocabulary) {
    const Path whole = path_in(folder, "tokenizer.json"), vocab = path_in(folder, "vocab.json"),
               merges = path_in(folder, "merges.txt");
    if (access(whole.text, F_OK) != 0 && access(vocab.text, F_OK) == 0) {
        json_t *spellings = read_json_object(&vocab);
        return make_tokenizer(vocabulary, spellings, &vocab, lines_of_merges(&merges), &merges);
    }
    json_t *file = read_json_object(&whole), *model = json_object_get(file, "model");
    Tokenizer *t = make_tokenizer(vocabulary, json_incref(json_object_get(model, "vocab")), &whole,
                                  json_incref(json_object_get(model, "merges")), &whole);
    json_decref(file);
    return t;
}

Tokenizer *tokenizer_of_bytes(void) {
    static const Path nowhere;
    const Alphabet alphabet = make_alphabet();
    json_t *spellings = json_object();
    for (int token = 0; token < TOKENS_OF_BYTES; token++)
        json_object_set_new(spellings, token < 256 ? alphabet.letters[token] : END_OF_TEXT,
                            json_integer(token));
    return make_tokenizer(TOKENS_OF_BYTES, spellings, &nowhere, json_array(), &nowhere);
}

void tokenizer_write(const Tokenizer *t, FILE *file) {
    json_t *bytes = json_pack("{ss sb sb}", "type", "ByteLevel", "add_prefix_space", false,
                              "trim_offsets", false);
    json_t *added = t->end_of_text < 0
                        ? json_array()
                        : json_pack("[{si ss sb sb sb sb sb}]", "id", t->end_of_text, "content",
                                    END_OF_TEXT, "special", true, "single_word", false, "lstrip",
                                    false, "rstrip", false, "normalized", false);
    json_t *all = json_pack("{ss so sO so s{ss sO sO}}", "version", "1.0", "added_tokens", added,
                            "pre_tokenizer", bytes, "decoder", bytes, "model", "type", "BPE",
                            "vocab", t->spellings, "merges", t->merge_list);
    json_dumpf(all, file, JSON_COMPACT);
    json_decref(all);
}

void tokenizer_close(Tokenizer *t) {
    for (int token = 0; token < t->vocabulary; token++)
        free(t->bytes_of_token[token]);
    free(t->bytes_of_token);
    free(t->merges);
    json_decref(t->spellings);
    json_decref(t->merge_list);
    pcre2_code_free(t->word);
    free(t);
}

// ---- Encoding and decoding

// A token within a word, and its merge with the next one, if there is any.
typedef struct Piece {
    int token;
    const Merge *merge;
} Piece;

static size_t encode_word(const Tokenizer *t, const char *word, size_t count, int *tokens) {
    Piece *pieces = demo_malloc(count * sizeof(Piece));
    for (size_t i = 0; i < count; i++)
        pieces[i] = (Piece){t->token_of_byte[(unsigned char)word[i]], NULL};
    for (const Merge *last = NULL;;) {
        const Merge *best = NULL;
        for (size_t i = 0; i + 1 < count; i++) {
            const Merge pair = {.left = pieces[i].token, .right = pieces[i + 1].token};
            if (!last || pair.left == last->result || pair.right == last->result) // a new pair
                pieces[i].merge = bsearch(&pair, t->merges, t->merge_count, sizeof pair, by_pair);
            if (pieces[i].merge && (!best || pieces[i].merge->rank < best->rank))
                best = pieces[i].merge;
        }
        if (!best) break;
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            const bool joins = pieces[i].merge == best;
            pieces[kept++] = joins ? (Piece){best->result, NULL} : pieces[i];
            i += joins;
        }
        count = kept;
        last = best;
    }
    for (size_t i = 0; i < count; i++)
        tokens[i] = pieces[i].token;
    free(pieces);
    return count;
}

static size_t encode_words(const Tokenizer *t, const char *text, size_t length, int *tokens) {
    pcre2_match_data *match = pcre2_match_data_create_from_pattern(t->word, NULL);
    size_t count = 0;
    for (size_t at = 0, end; at < length; at = end) {
        // The first match checks the whole text, and every character is in some word.
        const uint32_t options = at ? PCRE2_NO_UTF_CHECK : 0;
        if (pcre2_match(t->word, (PCRE2_SPTR)text, length, at, options, match, NULL) < 0)
            console_fail(EXIT_BAD_USAGE, "--prompt: it is not UTF-8 text");
        end = pcre2_get_ovector_pointer(match)[1];
        count += encode_word(t, text + at, end - at, tokens + count);
    }
    pcre2_match_data_free(match);
    return count;
}

size_t tokenizer_encode(const Tokenizer *t, const char *text, int *tokens) {
    size_t count = 0;
    for (const char *mark; t->end_of_text >= 0 && (mark = strstr(text, END_OF_TEXT));) {
        count += encode_words(t, text, (size_t)(mark - text), tokens + count);
        tokens[count++] = t->end_of_text;
        text = mark + strlen(END_OF_TEXT);
    }
    return count + encode_words(t, text, strlen(text), tokens + count);
}

const char *tokenizer_decode(const Tokenizer *t, int token) {
    return t->bytes_of_token[token] ? t->bytes_of_token[token] : "";
}

bool tokenizer_is_end(const Tokenizer *t, int token) {
    return token == t->end_of_text;
}
