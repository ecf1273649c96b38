#include "attachment.h"

size_t attachment_reserve(AttachedTo owner, size_t bytes) {
    static size_t used[ON_THREADS + 1];
    const size_t offset = used[owner];
    used[owner] += round_up(bytes, sizeof(uint64_t));
    if (used[owner] > sizeof(Attachments))
        give_up("the emulator's listeners need more room. Enlarge Attachments.");
    return offset;
}
