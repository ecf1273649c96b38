// ladder editor: writes the .clangd file by which an editor understands CUDA.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "toolchain/support/files.h"
#include "toolchain/support/process.h"
#include "tools.h"

bool write_editor_config(const char *folder) {
    const List command = LIST(own_program("ladder-cc"), "--nvcc", "none", "--editor-config");
    const char *config = process_output(&command, STDOUT_FILENO),
               *path = format("%s/.clangd", folder);
    if (!config) exit(EXIT_USAGE);
    // An exercise is compiled after its lesson's kernels, and so the editor must read those first.
    for (const Lesson *lesson = all_lessons(); lesson->name; lesson++)
        if (is_file(format("%s/%s/exercise.cuh", folder, lesson->folder)))
            config = format("%s---\nIf:\n  PathMatch: %s/(exercise|drills/.*).cuh\nCompileFlags:\n"
                            "  Add: [-include, %s/kernels.cuh]\n",
                            config, lesson->folder, lesson->folder);
    const char *before = contents_of(path);
    if (access(path, F_OK) == 0 && strncmp(before, config, strcspn(config, "\n") + 1) != 0)
        return false;
    if (!equal(before, config)) write_file(path, config);
    return true;
}

static int editor(const List *words) {
    if (words->count > 1) refuse_with_help(&editor_command);
    const char *folder = words->count ? words->items[0] : ".";
    if (!is_folder(folder)) fail(EXIT_USAGE, "%s is not a folder", folder);
    if (!write_editor_config(folder))
        fail(EXIT_USAGE, "%s/.clangd is your own. Add to it what this prints: %s --editor-config",
             folder, shell_word(own_program("ladder-cc")));
    say("wrote %s/.clangd", folder);
    return EXIT_SUCCESS;
}

const Command editor_command = {"editor", "[FOLDER]",
                                "has your editor understand CUDA, with no toolkit",
                                "Writes a .clangd file there, for any editor that uses clangd. It "
                                "never replaces one of yours.\n",
                                editor};
