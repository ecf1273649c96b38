// Reads the user's text, however it was saved. A bad file ends the program with a message.
#ifndef TRAIN_TEXT_FILE_H
#define TRAIN_TEXT_FILE_H

// As UTF-8, from malloc.
char *read_text_file(const char *name);

#endif
