#include "kept.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "toolchain/support/course.h"
#include "toolchain/support/files.h"

Kept kept_as(const char *kind, uint64_t hash) {
    return (Kept){cache_folder_if_possible(format("references/%s", kind)),
                  format("%016" PRIx64, hash_tools(hash))};
}

bool kept_fetch(Kept kept, const char *to) {
    Text bytes = {0};
    if (!kept.folder || !text_read(&bytes, format("%s/%s", kept.folder, kept.name), SIZE_MAX))
        return false;
    write_bytes(to, bytes.bytes, bytes.length);
    return chmod(to, S_IRWXU) == 0;
}

// Another marking may be looking, so the file appears whole.
void kept_store(Kept kept, const char *from) {
    if (!kept.folder) return;
    const List older = files_in(kept.folder);
    for (size_t i = 0; i < older.count; i++)
        unlink(format("%s/%s", kept.folder, older.items[i]));
    const char *draft = format("%s/.%d", kept.folder, getpid());
    copy_file(from, draft);
    rename(draft, format("%s/%s", kept.folder, kept.name));
}
