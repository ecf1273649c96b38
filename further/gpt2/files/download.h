// Keeps the published GPT-2 in the user's cache.
#ifndef GPT2_DOWNLOAD_H
#define GPT2_DOWNLOAD_H

#include <stdbool.h>

// Returns its folder. If files are missing it fetches them, after asking unless `may_download`.
// A refusal or a failure ends the program with a message.
const char *cached_model(bool may_download);

#endif
