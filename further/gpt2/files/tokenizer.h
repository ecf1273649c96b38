// Turns text into GPT-2's tokens, and back. A bad file ends the program with a message.
#ifndef GPT2_TOKENIZER_H
#define GPT2_TOKENIZER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Tokenizer Tokenizer;

// Reads tokenizer.json, or else vocab.json and merges.txt.
Tokenizer *tokenizer_open(const char *folder, int vocabulary);
void tokenizer_close(Tokenizer *tokenizer);

// `tokens` needs room for one for each byte. Returns how many there are.
size_t tokenizer_encode(const Tokenizer *tokenizer, const char *text, int *tokens);

// A token's bytes, which may be only a part of a character.
const char *tokenizer_decode(const Tokenizer *tokenizer, int token);

bool tokenizer_is_end(const Tokenizer *tokenizer, int token);

#endif
