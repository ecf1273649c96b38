// The host compiler sees the rewritten source and the emulator's headers. A learner sees neither.
#ifndef CC_MESSAGES_H
#define CC_MESSAGES_H

// Its messages with CUDA's names, and with no quoted line but the user's own.
const char *messages_in_cudas_terms(const char *messages);

#endif
