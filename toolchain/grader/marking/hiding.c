#include "hiding.h"

#include <fcntl.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "toolchain/support/files.h"

// Older systems lack linux/landlock.h. These numbers are the same on every processor.
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { ASK_FOR_VERSION = 1, PATH_BENEATH = 1, READ_FILE = 4 };

typedef struct __attribute__((packed)) Rule {
    uint64_t rights;
    int32_t descriptor;
} Rule;

bool hiding_is_possible(void) {
    return syscall(CREATE_RULESET, NULL, 0, ASK_FOR_VERSION) > 0;
}

// A rule on a link does not reach what it leads to.
static void allow(long ruleset, const char *path) {
    const Rule rule = {READ_FILE, open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC)};
    syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0);
    close(rule.descriptor);
}

// Landlock can only allow. So this allows all that branches off from the way to a secret.
static void allow_around(long ruleset, const char *folder, const List *secrets) {
    FOR_EACH_STRING (name, all_files_in(*folder ? folder : "/")) {
        const char *path = format("%s/%s", folder, name), *within = format("%s/", path);
        bool holds_secret = false;
        FOR_EACH_STRING (secret, *secrets)
            holds_secret |= starts_with(secret, within);
        if (list_has(secrets, path)) continue;
        if (holds_secret)
            allow_around(ruleset, path, secrets);
        else
            allow(ruleset, path);
    }
}

bool hiding_start(const List *secrets, const List *exceptions) {
    const uint64_t handled = READ_FILE;
    const long ruleset = syscall(CREATE_RULESET, &handled, sizeof handled, 0);
    allow_around(ruleset, "", secrets);
    FOR_EACH_STRING (exception, *exceptions)
        allow(ruleset, exception);
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(RESTRICT_SELF, ruleset, 0) == 0;
}
