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

static void write_part(FILE *file, const Submission *submission, const Part *part) {
    static const char *const kinds[] = {[GROUP] = "", [GOAL] = "Goal: ", [PENALTY] = "Finding: "};
    fprintf(file, "<section%s><h3>%s%s",
            part->kind != PENALTY && part->mark->counts ? " class=\"earned\"" : "",
            kinds[part->kind], HTML(part->name));
    fprintf(file, part->kind == PENALTY ? " (%g)</h3>" : " (%g of %g)</h3>", part->points,
            part->most);
    if (part->kind != GROUP && !part->mark->is_hidden && *part->mark->trial_text)
        fprintf(file, "With %s:", HTML(part->mark->trial_text));
    fprintf(file, "<pre>%s</pre></section>\n", HTML(part_for_student(submission, part)));
}

// In a frame of its own, which can reach nothing else.
static void write_drawing(FILE *file, const Submission *submission) {
    if (!*submission->mark.drawn_trial) return;
    fprintf(file, "<h3>What your kernel did, with %s</h3>\n", HTML(submission->mark.drawn_trial));
    fprintf(file,
            "<iframe title=\"The drawing\" sandbox=\"allow-scripts\" srcdoc=\"%s\"></iframe>\n",
            HTML(contents_of(store_drawing(submission))));
}

static void write_files(FILE *file, const Bundle *bundle, bool used, const char *heading) {
    bool has_any = false;
    FOR_EACH (handed, *bundle) {
        if (handed->is_used != used) continue;
        if (!has_any) fprintf(file, "<h2>%s</h2><ul>\n", heading);
        fprintf(file, "<li>%s", HTML(basename(*handed->name ? handed->name : handed->shown)));
        if (handed->obstacle) fprintf(file, ": %s", HTML(handed->obstacle));
        has_any = true;
    }
    if (has_any) fputs("</ul>\n", file);
}

void report_feedback(FILE *file, const Marking *marking) {
    const Student *student = marking->students.items;
    fprintf(file, "%s<h1>%s: %g of %g points</h1>\n", HEAD, HTML(student->name),
            student_points(marking, student), marking_most_points(marking));
    if (student->is_late)
        fputs("<p>It was handed in late. These points take no account of that.</p>\n", file);
    for (size_t i = 0; i < marking->task_count; i++) {
        const Parts parts = parts_of(&student->submissions[i]);
        fprintf(file, "<h2>%s</h2>\n", HTML(marking->tasks[i]->title));
        FOR_EACH (part, parts)
            write_part(file, &student->submissions[i], part);
        write_drawing(file, &student->submissions[i]);
    }
    write_files(file, &student->files, true, "Files that were marked");
    write_files(file, &student->files, false, "Files that were not used");
    fputs("</html>\n", file);
}
