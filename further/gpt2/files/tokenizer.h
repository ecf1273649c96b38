// Turns text into GPT-2's tokens, and back. A bad file ends the program with a message.
#ifndef GPT2_TOKENIZER_H
#define GPT2_TOKENIZER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct Tokenizer Tokenizer;

// Reads tokenizer.json, or else vocab.json and merges.txt.
Tokenizer *tokenizer_open(const char *folder, int vocabulary);
void tokenizer_close(Tokenizer *tokenizer);

// One with no merges. A byte is its own token, and one more token ends a text.
enum { TOKENS_OF_BYTES = 257 };
Tokenizer *tokenizer_of_bytes(void);

// Writes what a tokenizer.json holds.
void tokenizer_write(const Tokenizer *tokenizer, FILE *file);

// `tokens` needs room for one for each byte. Returns how many there are.
size_t tokenizer_encode(const Tokenizer *tokenizer, const char *text, int *tokens);

// A token's bytes, which may be only a part of a character.
const char *tokenizer_decode(const Tokenizer *tokenizer, int token);

bool tokenizer_is_end(const Tokenizer *tokenizer, int token);

#endif
