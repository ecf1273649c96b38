#include "marking.h"

#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/base/console.h"
#include "options.h"
#include "program.h"
#include "reference.h"
#include "store.h"
#include "toolchain/support/files.h"
#include "toolchain/support/process.h"
#include "usage.h"
#include "workers.h"

// Where progress cannot replace its own line, it comes this often.
enum { SECONDS_BETWEEN_LINES = 10 };

typedef struct Queue {
    Marking *marking;
    Submission **jobs;
    size_t count, done;
    double started, last_line;
} Queue;

static Submission *submission_at(const Marking *marking, size_t i) {
    return &marking->students.items[i / marking->task_count].submissions[i % marking->task_count];
}

Marking marking_of_one(const Marking *marking, size_t student) {
    Marking one = *marking;
    one.students.items += student;
    one.students.count = 1;
    one.strays = (List){0};
    return one;
}

const char *marking_title(const Marking *marking) {
    return marking->task_count == 1 ? marking->tasks[0]->title : "CUDA exercises";
}

size_t marking_count(const Marking *marking, Outcome outcome) {
    size_t count = 0;
    for (size_t i = 0; i < marking->students.count * marking->task_count; i++)
        count += submission_at(marking, i)->mark.outcome == outcome;
    return count;
}

double student_points(const Marking *marking, const Student *student) {
    double points = 0;
    for (size_t i = 0; i < marking->task_count; i++)
        points += mark_points(marking->tasks[i], &student->submissions[i].mark);
    return points;
}

double marking_most_points(const Marking *marking) {
    double points = 0;
    for (size_t i = 0; i < marking->task_count; i++)
        points += task_points(marking->tasks[i]);
    return points;
}

bool student_is_marked(const Marking *marking, const Student *student) {
    for (size_t i = 0; i < marking->task_count; i++)
        if (student->submissions[i].mark.outcome == UNMARKED) return false;
    return true;
}

bool student_keeps_mark(const Marking *marking, const Student *student) {
    const char *mark = student->gradebook.mark;
    if (!mark || !*mark || equal(mark, "-")) return false;
    bool has_work = false;
    for (size_t i = 0; i < marking->task_count; i++)
        has_work |= student->submissions[i].mark.outcome < MISSING;
    return !has_work || strcasecmp(mark, "EX") == 0;
}

static const char *folder_for(size_t job) {
    return workspace_file(format("answer%zu", job));
}

// What the emulator and nvcc each make of one answer. Processes share it.
enum { BY_EMULATOR, BY_NVCC, OPINIONS };
typedef struct Opinions {
    const Submission *submission;
    const char *folder;
    Mark marks[OPINIONS];
} Opinions;

static void give_opinion(size_t by, void *context) {
    Opinions *opinions = context;
    const Submission *submission = opinions->submission;
    const char *folder = make_folder(format("%s/%zu", opinions->folder, by)), *drawing = NULL;
    opinions->marks[by] =
        by == BY_NVCC ? mark_by_nvcc(submission->task, &submission->sources, folder)
                      : mark_answer(submission->task, &submission->sources, folder, &drawing);
    if (drawing) write_file(store_drawing(submission), drawing);
}

// A learner is waiting for one verdict, so then the two work side by side. Many fill the cores
// anyway.
static void run_job(size_t job, void *context) {
    const Queue *queue = context;
    Opinions *opinions =
        mmap(NULL, sizeof *opinions, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (opinions == MAP_FAILED) fail(EXIT_USAGE, "there is not enough memory");
    opinions->submission = queue->jobs[job];
    opinions->folder = folder_for(job);
    const Mark *marks = opinions->marks;
    if (queue->count == 1 && !nvcc_lack) {
        if (!workers_run((Work){OPINIONS, give_opinion, NULL, opinions})) return;
    } else {
        give_opinion(BY_EMULATOR, opinions);
        if (!nvcc_lack && !marks[BY_EMULATOR].is_rejected) give_opinion(BY_NVCC, opinions);
    }
    const bool nvcc_decides = marks[BY_NVCC].is_rejected && !marks[BY_EMULATOR].is_rejected;
    store_save(queue->jobs[job], &marks[nvcc_decides ? BY_NVCC : BY_EMULATOR]);
}

static void show_progress(Queue *queue) {
    const double now = console_seconds();
    const double left = queue->done ? (now - queue->started) / (double)queue->done *
                                          (double)(queue->count - queue->done)
                                    : 0;
    const char *line = format("marked %zu of %zu%s", queue->done, queue->count,
                              left >= 1 ? format(", about %.0f s to go", left) : "");
    console_progress("%s", line);
    const bool is_due = now - queue->last_line >= SECONDS_BETWEEN_LINES || queue->done <= 1 ||
                        queue->done == queue->count;
    if (isatty(STDERR_FILENO) || !options.is_class || !is_due || queue->count == 0) return;
    say("%s", line);
    queue->last_line = now;
}

static void finish_job(size_t job, void *context) {
    Queue *queue = context;
    remove_folder(folder_for(job));
    if (!store_load(queue->jobs[job])) return;
    queue->done++;
    if (queue->marking->progressed) queue->marking->progressed(queue->marking);
    show_progress(queue);
}

static void prepare_references(const Queue *queue) {
    const Marking *marking = queue->marking;
    Task **wanted = scratch(marking->task_count * sizeof(Task *));
    size_t count = 0;
    for (size_t i = 0; i < marking->task_count; i++) {
        size_t job = 0;
        while (job < queue->count && queue->jobs[job]->task != marking->tasks[i])
            job++;
        if (job < queue->count) wanted[count++] = marking->tasks[i];
    }
    references_prepare(wanted, count);
}

void marking_run(Marking *marking) {
    const size_t all = marking->students.count * marking->task_count;
    Queue queue = {.marking = marking, .jobs = scratch(all * sizeof(Submission *))};
    confine_prepare();
    program_find_nvcc();
    store_open();
    size_t kept = 0;
    for (size_t i = 0; i < all; i++) {
        Submission *submission = submission_at(marking, i);
        const bool is_teammates = i >= marking->task_count &&
                                  submission == submission_at(marking, i - marking->task_count);
        if (!submission->sources.count || is_teammates) continue;
        if (store_load(submission))
            kept++;
        else
            queue.jobs[queue.count++] = submission;
    }
    if (kept)
        say("going on with an unfinished marking, which has %zu mark%s", kept,
            kept == 1 ? "" : "s");
    prepare_references(&queue);
    queue.started = console_seconds();
    show_progress(&queue);
    workers_run((Work){queue.count, run_job, finish_job, &queue});
    console_progress_done();
}
