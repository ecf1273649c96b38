#include "isolation.h"

#include <stdlib.h>
#include <unistd.h>

#include "hiding.h"
#include "options.h"
#include "toolchain/support/files.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"

const char *isolation_lack;
bool isolation_hides;

static List wrapper;

static void show(const char *path) {
    if (path && *path == '/' && !equal(path, "/")) LIST_ADD(&wrapper, "--ro-bind-try", path, path);
}

// A compiler that is not the system's needs the tree around its bin/.
static void show_compiler(const char *name) {
    const char *program = name ? find_program(name) : NULL;
    FOR_EACH_STRING (path, LIST(program, full_path(program))) {
        const char *tree = directory_of(directory_of(path));
        if (starts_with(tree, "/usr") || equal(tree, "/")) continue;
        FOR_EACH_STRING (
            part, split("bin lib lib64 libexec include nvvm targets x86_64-conda-linux-gnu", " "))
            show(format("%s/%s", tree, part));
    }
}

// These may lie within a system folder, such as /opt.
static void hide(const char *secret) {
    const char *path = full_path(secret);
    if (!path || (!starts_with(path, "/usr/") && !starts_with(path, "/opt/"))) return;
    if (is_folder(path))
        LIST_ADD(&wrapper, "--tmpfs", path);
    else
        LIST_ADD(&wrapper, "--ro-bind", "/dev/null", path);
}

static void add_full_path(List *paths, const char *path) {
    if (full_path(path)) LIST_ADD(paths, full_path(path));
}

// The toolchain, and the lessons if it is those that are marked.
static List our_files(void) {
    List paths = {0};
    FOR_EACH_STRING (part, LIST("bin/ladder-cc", "lib", "include"))
        LIST_ADD(&paths, format("%s/%s", own_prefix(), part));
    add_full_path(&paths, format("%s/include/cuda-ladder/common", own_prefix()));
    add_full_path(&paths, format("%s/include/cuda-ladder/toolchain", own_prefix()));
    for (const Lesson *lesson = all_lessons(); lesson->name && !options.assignment; lesson++)
        LIST_ADD(&paths, format("%s/%s", course_with(lesson), lesson->folder));
    return paths;
}

static void describe_view(void) {
    FOR_EACH_STRING (folder, LIST("/usr", "/bin", "/sbin", "/lib", "/lib64", "/opt",
                                  "/etc/alternatives", "/etc/ld.so.cache"))
        show(folder);
    show_compiler(getenv("CXX"));
    show_compiler(getenv("CUDACXX"));
    hide(installed_course());
    hide(learners_course());
    hide(options.class);
    hide(options.roster);
    hide(options.assignment);
    FOR_EACH_STRING (path, our_files())
        show(path);
}

void isolation_prepare(void) {
    const char *bwrap = find_program("bwrap");
    isolation_lack = options.no_isolation ? "--no-isolation was given"
                     : !bwrap             ? "bubblewrap is not installed"
                                          : NULL;
    isolation_hides = hiding_is_possible();
    if (isolation_lack) return;
    LIST_ADD(&wrapper, bwrap, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc",
             "/proc", "--dev", "/dev");
    describe_view();
}

List isolation_wrap(const List *command, const char *folder, const char *readable) {
    if (isolation_lack) return *command;
    List wrapped = list_from(&wrapper, 0);
    if (readable) LIST_ADD(&wrapped, "--ro-bind", readable, readable);
    LIST_ADD(&wrapped, "--bind", folder, folder, "--chdir", folder);
    for (size_t i = 0; i < wrapper.count; i++)
        if (equal(wrapper.items[i], "--tmpfs"))
            LIST_ADD(&wrapped, "--remount-ro", wrapper.items[i + 1]);
    LIST_ADD(&wrapped, "--remount-ro", "/dev", "--remount-ro", "/", "--");
    list_add_list(&wrapped, command);
    return wrapped;
}

bool isolation_hide_secrets(const char *folder, const char *readable) {
    if (!isolation_lack || !isolation_hides) return true;
    List secrets = {0}, exceptions = our_files();
    const char *const folders[] = {
        options.assignment,  options.class,
        options.roster,      options.is_class ? cache_folder("unfinished-marks") : NULL,
        workspace_file("."), format("%s/tests", installed_course())};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        add_full_path(&secrets, folders[i]);
    if (options.assignment) { // these may be links
        add_full_path(&secrets, format("%s/hidden.ini", options.assignment));
        add_full_path(&secrets, format("%s/model.cu", options.assignment));
    }
    add_full_path(&exceptions, folder);
    add_full_path(&exceptions, readable);
    return hiding_start(&secrets, &exceptions);
}

const char *isolation_remedy(void) {
    if (*contents_of("/proc/sys/kernel/apparmor_restrict_unprivileged_userns") != '1') return "";
    return ". Ubuntu restricts it from 24.04 on, and docs/teaching.md gives the two commands that "
           "allow it";
}
