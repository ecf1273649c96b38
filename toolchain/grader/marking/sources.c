#include "sources.h"

#include <ctype.h>
#include <string.h>

#include "outline.h"
#include "toolchain/support/files.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"

enum { MOST_SOURCES = 200 };

typedef struct Gathering {
    const Task *task;
    Bundle *bundle;
    List provided; // names that the task's own files have
    Sources sources;
} Gathering;

static bool have_one_in_common(const List *a, const List *b) {
    FOR_EACH_STRING (item, *a)
        if (list_has(b, item)) return true;
    return false;
}

bool defines_the_function(const Task *task, const char *text) {
    const List defined = outline_of(text).defined;
    return have_one_in_common(&defined, &task->functions);
}

bool is_starter(const Task *task, const char *text) {
    if (task->ladder) return false;
    const char *starter = handed_text(&(HandedFile){.shown = task_file(task, "starter.cu")});
    return starter && is_same_code(starter, text);
}

bool sources_have(const Sources *sources, const char *path) {
    for (size_t i = 0; i < sources->count && *path != '/'; i++)
        if (equal(basename(sources->items[i].name), basename(path))) return true;
    return false;
}

// A lesson's own files are those that its ladder includes, other than by way of the exercise.
static void list_lessons_files(const Task *task, const char *name, List *names) {
    const char *text = contents_of(task_file(task, name));
    if (!*text || list_has(names, name) || equal(name, "exercise.cuh")) return;
    LIST_ADD(names, name);
    for (Directive line = next_directive(text, text); line.name;
         line = next_directive(line.end, text))
        if (line.path) list_lessons_files(task, line.path, names);
}

// Ours and the system's headers are used in place of a student's copies.
static bool is_provided(const Gathering *gathering, Directive include) {
    const char *path = include.path, *ours = format("%s/include/cuda-ladder", own_prefix());
    while (starts_with(path, "../"))
        path += strlen("../");
    return list_has(&gathering->provided, basename(path)) ||
           (starts_with(path, "common/") && is_file(format("%s/%s", ours, path))) ||
           is_file(format("%s/toolchain/emulator/include/%s", ours, path)) ||
           (*include.start == '<' && is_file(format("/usr/include/%s", path)));
}

static size_t common_start(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

// 0 if it is another file. A course's site may have made parts.cuh into "parts-1.cuh".
static int likeness(const char *name, const char *wanted) {
    while (starts_with(wanted, "../") || starts_with(wanted, "./"))
        wanted = strchr(wanted, '/') + 1;
    if (ends_with(name, format("/%s", wanted))) return 3;
    name = basename(name), wanted = basename(wanted);
    return strcasecmp(name, wanted) == 0 ? 2 : is_copy_of(name, wanted);
}

// Of several, it takes the latest upload, then the most like, then the nearest to the file that
// includes it.
static HandedFile *find_included(const Gathering *gathering, const HandedFile *from,
                                 Directive include) {
    if (is_provided(gathering, include)) return NULL;
    const char *folder = format("%s/", directory_of(from->name));
    HandedFile *best = NULL;
    size_t best_score = 0;
    FOR_EACH (file, *gathering->bundle) {
        const int like = likeness(file->name, include.path);
        if (like < (*include.start == '<' ? 3 : 1)) continue;
        const size_t score =
            ((size_t)like << 32) + (common_start(file->name, folder) << 16) - strlen(file->name);
        const bool is_better = !best || file->upload > best->upload ||
                               (file->upload == best->upload && score > best_score);
        if (is_better && handed_text(file)) best = file, best_score = score;
    }
    return best;
}

// A path to one of our headers or the task's, as it was on the student's own machine. Returns the
// name that it has here, or null.
static const char *name_here(const Gathering *gathering, const char *path) {
    const Task *task = gathering->task;
    if (list_has(task->ladder ? &gathering->provided : &task->files, basename(path)))
        return basename(path);
    for (const char *rest = path; rest; rest = strchr(rest, '/') ? strchr(rest, '/') + 1 : NULL)
        if (!strstr(rest, "..") &&
            is_file(format("%s/include/cuda-ladder/common/%s", own_prefix(), rest)))
            return format("common/%s", rest);
    return NULL;
}

static const char *free_name(const Gathering *gathering, const char *path) {
    char *name = format("%s", basename(path));
    for (char *letter = name; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && (letter == name || !strchr(".-", *letter)))
            *letter = '_';
    while (sources_have(&gathering->sources, name) || list_has(&gathering->provided, name) ||
           !strchr(name, '.'))
        name = format("own.%s", name);
    const Task *task = gathering->task;
    return task->ladder ? format("%s/%s", directory_of(task->answer), name) : name;
}

static Source *source_from(const Sources *sources, const HandedFile *file) {
    FOR_EACH (source, *sources)
        if (source->from == file) return source;
    return NULL;
}

static void take(Gathering *gathering, HandedFile *file, const char *name, bool is_included) {
    Sources *sources = &gathering->sources;
    const size_t index = sources->count;
    const char *text = handed_text(file), *copied = text;
    *APPEND(*sources) = (Source){name, text, file, is_included};
    file->is_used = true;

    Text rewritten = {0};
    for (Directive line = next_directive(text, text); line.name;
         line = next_directive(line.end, text)) {
        if (!line.path || !equal(line.name, "include") || sources->count >= MOST_SOURCES) continue;
        line.path = with_replaced(line.path, "\\", '/');
        HandedFile *header = find_included(gathering, file, line);
        if (header && !source_from(sources, header))
            take(gathering, header, free_name(gathering, header->name), true);
        if (header) source_from(sources, header)->is_included = true;
        const char *here = header               ? basename(source_from(sources, header)->name)
                           : *line.start == '"' ? name_here(gathering, line.path)
                                                : NULL;
        if (!here) continue;
        text_add(&rewritten, copied, (size_t)(line.start - copied));
        TEXT_PRINT(&rewritten, "\"%s\"", here);
        copied = line.end;
    }
    text_add_string(&rewritten, copied);
    sources->items[index].text = rewritten.bytes;
}

// Another source is compiled only if it has a function that is still lacking, and is no rival
// answer.
static HandedFile *find_companion(const Gathering *gathering) {
    const Task *task = gathering->task;
    List defined = {0}, lacking = {0};
    List declared = list_from(&task->functions, 0);
    FOR_EACH (source, gathering->sources) {
        const Outline outline = outline_of(source->text);
        list_add_list(&declared, &outline.declared);
        list_add_list(&defined, &outline.defined);
    }
    FOR_EACH_STRING (name, declared)
        if (!list_has(&defined, name)) LIST_ADD(&lacking, name);

    HandedFile *latest = NULL;
    for (size_t i = 0; i < gathering->bundle->count && lacking.count; i++) {
        HandedFile *file = &gathering->bundle->items[i];
        if (!has_ending(file->name, ".cu .cpp .cc .cxx") ||
            source_from(&gathering->sources, file) ||
            list_has(&gathering->provided, basename(file->name)) || !handed_text(file) ||
            is_starter(task, handed_text(file)))
            continue;
        const List has = outline_of(handed_text(file)).defined;
        bool is_rival = false;
        FOR_EACH_STRING (function, task->functions)
            is_rival |= list_has(&has, function) && list_has(&defined, function);
        if (!is_rival && have_one_in_common(&has, &lacking) &&
            (!latest || file->upload > latest->upload))
            latest = file;
    }
    return latest;
}

Sources sources_gather(const Task *task, Bundle *bundle, HandedFile *answer) {
    Gathering gathering = {.task = task, .bundle = bundle};
    list_add_list(&gathering.provided, &task->files);
    if (task->ladder)
        list_lessons_files(task, basename(task->ladder), &gathering.provided);
    else
        LIST_ADD(&gathering.provided, "trial.cu", "reference.cu", "model.cu", "assignment.ini",
                 "hidden.ini");
    take(&gathering, answer, task->answer, false);
    for (HandedFile *file;
         gathering.sources.count < MOST_SOURCES && (file = find_companion(&gathering));)
        take(&gathering, file, free_name(&gathering, file->name), false);
    return gathering.sources;
}
