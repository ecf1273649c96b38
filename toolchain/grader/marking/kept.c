#include "kept.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/whole_file.h"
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

// Another marking may be looking, so the file appears whole. If that fails, the next one builds.
void kept_store(Kept kept, const char *from) {
    if (!kept.folder) return;
    FOR_EACH_STRING (name, files_in(kept.folder))
        unlink(format("%s/%s", kept.folder, name));
    const Text bytes = read_or_fail(from, SIZE_MAX);
    whole_file_save(format("%s/%s", kept.folder, kept.name), bytes.bytes, bytes.length);
}
