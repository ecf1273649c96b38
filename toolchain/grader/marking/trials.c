#include "trials.h"

#include <inttypes.h>
#include <string.h>

#include "options.h"
#include "toolchain/support/hash.h"

const char *trial_expand(const char *text, uint64_t seed) {
    Text expanded = {0};
    for (;;) {
        const size_t plain = strcspn(text, "{}");
        text_add(&expanded, text, plain);
        text += plain;
        if (!*text) return expanded.bytes;

        const char *end = strchr(text, '}'), *dash = strchr(text, '-');
        long least, most;
        if (*text != '{' || !end || !dash || dash > end ||
            !read_whole(format("%.*s", (int)(dash - text - 1), text + 1), 0, INT32_MAX, &least) ||
            !read_whole(format("%.*s", (int)(end - dash - 1), dash + 1), least, INT32_MAX, &most))
            return NULL;
        seed = hash_bytes(1, &seed, sizeof seed);
        TEXT_PRINT(&expanded, "%ld", least + (long)(seed % (uint64_t)(most - least + 1)));
        text = end + 1;
    }
}

void trial_settle(const Task *task, Trial *trial, uint64_t seed) {
    const char *line = trial_expand(trial->line, seed);
    if (!line)
        fail(EXIT_USAGE, "%s: '%s' has a range that is not like {1-9}", task->name, trial->line);
    trial->text = task->ladder ? format("%s --seed %" PRIu64, line, seed) : line;
    trial->arguments = split(trial->text, " \t");
    if (task->ladder)
        LIST_ADD(&trial->arguments, "--kernel", "mine", "--json");
    else
        LIST_ADD(&trial->arguments, format("--seed=%" PRIu64, seed));
}
