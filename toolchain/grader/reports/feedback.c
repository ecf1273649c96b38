// A page of HTML for one student. It says nothing of a hidden trial but its failure.
#include <string.h>

#include "../marking/store.h"
#include "common/base/escape.h"
#include "formats.h"
#include "parts.h"

static const char HEAD[] =
    "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\"><title>Your marks</title>\n"
    "<style>body{font:16px/1.5 sans-serif;max-width:52em;margin:2em auto;padding:0 "
    "1em;color:#1c2430}"
    "section{border-left:4px solid #b33;padding:0 1em;margin:1em 0}.earned{border-color:#286}"
    "iframe{position:relative;left:50%;margin-left:-47vw;width:94vw;height:85vh;border:1px solid "
    "#ccd}"
    "h3{margin:0}pre{white-space:pre-wrap;overflow-wrap:anywhere;margin:.4em 0}</style>\n";

static void add(FILE *file, const char *before, const char *text, const char *after) {
    fputs(before, file);
    escape_write(file, AS_HTML, text);
    fputs(after, file);
}

static void write_part(FILE *file, const Submission *submission, const Part *part) {
    fprintf(file, "<section%s>",
            part->kind != PENALTY && part->mark->counts ? " class=\"earned\"" : "");
    add(file,
        part->kind == GOAL      ? "<h3>Goal: "
        : part->kind == PENALTY ? "<h3>Finding: "
                                : "<h3>",
        part->name, "");
    fprintf(file, part->kind == PENALTY ? " (%g)</h3>" : " (%g of %g)</h3>", part->points,
            part->most);
    if (part->kind != GROUP && !part->mark->is_hidden && *part->mark->trial_text)
        add(file, "With ", part->mark->trial_text, ":");
    add(file, "<pre>", part_for_student(submission, part), "</pre></section>\n");
}

// In a frame of its own, which can reach nothing else.
static void write_drawing(FILE *file, const Submission *submission) {
    if (!*submission->mark.drawn_trial) return;
    add(file, "<h3>What your kernel did, with ", submission->mark.drawn_trial, "</h3>\n");
    add(file, "<iframe title=\"The drawing\" sandbox=\"allow-scripts\" srcdoc=\"",
        contents_of(store_drawing(submission)), "\"></iframe>\n");
}

static void write_files(FILE *file, const Bundle *bundle, bool used, const char *heading) {
    bool has_any = false;
    for (const HandedFile *handed = bundle->files; handed < bundle->files + bundle->count;
         handed++) {
        if (handed->is_used != used) continue;
        if (!has_any) fprintf(file, "<h2>%s</h2><ul>\n", heading);
        add(file, "<li>", basename(*handed->name ? handed->name : handed->shown), "");
        if (handed->obstacle) add(file, ": ", handed->obstacle, "");
        has_any = true;
    }
    if (has_any) fputs("</ul>\n", file);
}

void report_feedback(FILE *file, const Marking *marking) {
    const Student *student = marking->students;
    fputs(HEAD, file);
    add(file, "<h1>", student->name, "");
    fprintf(file, ": %g of %g points</h1>\n", student_points(marking, student),
            marking_most_points(marking));
    if (student->is_late)
        fputs("<p>It was handed in late. These points take no account of that.</p>\n", file);
    for (size_t i = 0; i < marking->task_count; i++) {
        const Parts parts = parts_of(&student->submissions[i]);
        add(file, "<h2>", marking->tasks[i]->title, "</h2>\n");
        for (size_t j = 0; j < parts.count; j++)
            write_part(file, &student->submissions[i], &parts.items[j]);
        write_drawing(file, &student->submissions[i]);
    }
    write_files(file, &student->files, true, "Files that were marked");
    write_files(file, &student->files, false, "Files that were not used");
    fputs("</html>\n", file);
}
