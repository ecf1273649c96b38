// The drawing as a still picture: one launch's arrays, phase by phase, for a lesson or a slide.
#include <stdlib.h>
#include <string.h>

#include "device/threads/block.h"
#include "formats.h"
#include "reports/page.h"
#include "still_array.h"

enum {
    MARGIN = 14,
    WIDEST = 960,
    TEXT_LINE = 19,
    LETTER = 7,
    GAP = 22,
    MOST_PHASES = 6,
    MOST_THREAD_ROWS = 8
};

static struct {
    int64_t launch, block, warp, thread, first_phase, last_phase;
    const char *line, *arrays;
    bool shows_values;
} chosen = {ANY, ANY, ANY, ANY, ANY, ANY, NULL, NULL, false};

void still_choose(const char *choices) {
    static char *kept; // `chosen` points into it
    kept = strdup(choices);
    for (char *rest = kept, *value; (value = strsep(&rest, "&"));) {
        const char *key = strsep(&value, "=");
        char *end = NULL;
        const int64_t number = value ? strtoll(value, &end, 10) : 0;
        int64_t *setting = !strcmp(key, "launch")   ? &chosen.launch
                           : !strcmp(key, "block")  ? &chosen.block
                           : !strcmp(key, "warp")   ? &chosen.warp
                           : !strcmp(key, "thread") ? &chosen.thread
                           : !strcmp(key, "phase")  ? &chosen.first_phase
                                                    : NULL;
        if (setting == &chosen.first_phase)
            chosen.last_phase = end && *end == '-' ? strtoll(end + 1, &end, 10) : number;
        if (setting && end && end != value && !*end && number >= 0)
            *setting = number;
        else if (value && !strcmp(key, "line"))
            chosen.line = value;
        else if (value && !strcmp(key, "arrays"))
            chosen.arrays = value;
        else if (!value && !strcmp(key, "values"))
            chosen.shows_values = true;
        else
            refuse_usage("--draw: '%s' is not accepted after the #; give launch=N, block=N, "
                         "warp=N, thread=N, "
                         "phase=N-M, line=TEXT, arrays=A,B or values, with & between them",
                         key);
    }
}

// Things are set from left to right, and then in the next row.
typedef struct Sheet {
    Figure figure;
    int x, y, row_height;
} Sheet;

static void end_row(Sheet *sheet) {
    sheet->y += sheet->row_height;
    sheet->x = MARGIN;
    sheet->row_height = 0;
}

static void add_figure(Sheet *sheet, Figure *part) {
    if (sheet->x + part->width > WIDEST + MARGIN) end_row(sheet);
    fprintf(sheet->figure.file, "<g transform=\"translate(%d %d)\">%s</g>\n", sheet->x, sheet->y,
            part->shapes);
    free(part->shapes);
    sheet->figure.width = GREATER(sheet->figure.width, sheet->x + part->width + MARGIN);
    sheet->x += part->width + GAP;
    sheet->row_height = GREATER(sheet->row_height, part->height + 10);
}

static void add_text(Sheet *sheet, const char *class, const char *text) {
    enum { LONGEST = 100 };
    end_row(sheet);
    while (*(text += strspn(text, " \n"))) {
        int length = (int)strcspn(text, "\n");
        if (length > LONGEST)
            for (length = LONGEST; length > LONGEST / 2 && text[length] != ' ';)
                length--;
        figure_text(&sheet->figure, class, MARGIN, sheet->y + 13,
                    phrase("%.*s", length, text).text);
        sheet->figure.width = GREATER(sheet->figure.width,
                                      length * (*class == 't' ? LETTER + 1 : LETTER) + 2 * MARGIN);
        sheet->y += TEXT_LINE;
        text += length;
    }
    sheet->y += 4;
}

static void add_legend(Sheet *sheet, const View *view) {
    static const char *const entries[][2] = {
        {"read", "read"}, {"written", "written"}, {"both", "both"}, {"unwritten", "never written"}};
    Figure legend;
    figure_begin(&legend, 0, 16);
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        figure_box(&legend, entries[i][0], legend.width, 1, 14, 14);
        figure_text(&legend, "start faint", legend.width + 19, 13, entries[i][1]);
        legend.width += 34 + LETTER * (int)strlen(entries[i][1]);
    }
    const char *numbers = view->shows_values  ? "A number is the cell's value."
                          : view->shows_lanes ? "A number is the lane that gets it."
                                              : "A number is its thread, and + is several.";
    figure_text(&legend, "start faint", legend.width, 13, numbers);
    legend.width += LETTER * (int)strlen(numbers);
    figure_end(&legend, phrase("%s", ""));
    end_row(sheet);
    add_figure(sheet, &legend);
    end_row(sheet);
}

static bool is_listed(const char *name) {
    return !chosen.arrays || strstr(phrase(",%s,", chosen.arrays).text, phrase(",%s,", name).text);
}

// Of the first block in which a guard has sent some of them home.
static void add_threads(Sheet *sheet, const View *view) {
    const unsigned threads = (unsigned)volume(view->launch->block),
                   width = LESSER(threads, WARP_SIZE), side = 22;
    for (size_t b = 0; threads <= MOST_THREAD_ROWS * WARP_SIZE && b < view->launch->blocks.count;
         b++) {
        const DrawnBlock *block = view->launch->blocks.items[b];
        if (!view_has_block(view, block) || !block->idle.count) continue;
        const Phrase title = phrase("the threads of block %s: %zu touch nothing",
                                    with_commas(block->number).text, block->idle.count);
        Figure figure;
        figure_begin(&figure, GREATER((int)(width * side), LETTER * (int)strlen(title.text)),
                     (int)(20 + (threads + width - 1) / width * side));
        figure_text(&figure, "start", 0, 13, title.text);
        for (unsigned thread = 0; thread < threads; thread++) {
            bool is_idle = false;
            FOR_EACH (idle, block->idle)
                is_idle |= idle->thread == thread;
            const unsigned x = thread % width * side, y = 20 + thread / width * side;
            figure_box(&figure, is_idle ? "unwritten" : "lane", x, y, side - 2, side - 2);
            figure_text(&figure, "small", x + side / 2.0 - 1, y + 13, phrase("%u", thread).text);
        }
        figure_end(&figure, title);
        add_figure(sheet, &figure);
        break;
    }
    end_row(sheet);
}

// In the order in which they are first touched, which is the way that the data goes.
static size_t arrays_in(const View *view, size_t order[]) {
    size_t count = 0;
    uint64_t seen = 0;
    for (size_t b = 0; b < view->launch->blocks.count; b++)
        FOR_EACH (access, view->launch->blocks.items[b]->accesses) {
            if (seen >> access->array & 1 || !view_has(view, view->launch->blocks.items[b], access))
                continue;
            seen |= 1ull << access->array;
            if (is_listed(view->launch->arrays.items[access->array].name))
                order[count++] = access->array;
        }
    return count;
}

static void add_phases(Sheet *sheet, View view, uint32_t barriers) {
    const bool by_phase = barriers > 0 && (!view.lines.count || chosen.first_phase != ANY);
    const int64_t first = GREATER(chosen.first_phase, 0),
                  last = !by_phase                  ? first
                         : chosen.last_phase != ANY ? LESSER(chosen.last_phase, barriers)
                                                    : barriers;
    size_t order[64], shown = 0;
    for (int64_t phase = first; phase <= last; phase++) {
        view.phase = by_phase ? phase : ANY;
        const size_t count = arrays_in(&view, order);
        if (count && chosen.last_phase == ANY && shown++ == MOST_PHASES) {
            add_text(sheet, "start faint",
                     phrase("The phases from barrier %d on are left out.", (int)phase).text);
            return;
        }
        if (count && by_phase)
            add_text(sheet, "title",
                     phase ? phrase("After barrier %d", (int)phase).text
                           : "Before the first barrier");
        for (size_t i = 0; i < count; i++) {
            Figure figure;
            draw_array(&figure, &view, order[i]);
            add_figure(sheet, &figure);
        }
    }
}

// The lines that have the chosen text, or number.
static Lines chosen_lines(const DrawnLaunch *launch) {
    Lines lines = chosen.line ? lines_of(launch) : (Lines){0};
    size_t kept = 0;
    FOR_EACH (line, lines) {
        Source source = source_read(line->file, launch->kernel);
        const bool is_number = !chosen.line[strspn(chosen.line, "0123456789")];
        if (is_number ? atoi(chosen.line) == line->line
                      : strstr(source_line(&source, line->line), chosen.line) != NULL)
            lines.items[kept++] = *line;
        source_free(&source);
    }
    lines.count = kept;
    return lines;
}

static void add_line_figures(Sheet *sheet, const View *view) {
    FOR_EACH (line, view->lines) {
        Source source = source_read(line->file, view->launch->kernel);
        add_text(sheet, "title", source_line(&source, line->line));
        source_free(&source);
        Figure figures[MOST_FIGURES];
        for (size_t i = 0, count = figures_of_line(view->launch, *line, figures); i < count; i++) {
            const char *caption = figures[i].caption.text;
            if (strchr(caption, ':') &&
                !is_listed(phrase("%.*s", (int)strcspn(caption, ":"), caption).text) &&
                *chosen.arrays) {
                free(figures[i].shapes);
                continue;
            }
            add_figure(sheet, &figures[i]);
            add_text(sheet, "start faint", caption);
        }
    }
}

static View choose_view(const DrawnLaunch *launch, const DrawnFinding *finding) {
    View view = {launch,        finding, chosen.block,         chosen.warp,
                 chosen.thread, ANY,     chosen_lines(launch), chosen.shows_values,
                 false,         NULL};
    bool is_by_blocks = view.warp != ANY || view.thread != ANY || launch->blocks.count > 16 ||
                        !launch_is_complete(launch);
    FOR_EACH (array, launch->arrays)
        is_by_blocks |= array->space == SHARED_SPACE;
    if (view.block == ANY && is_by_blocks && launch->blocks.count)
        view.block = finding && finding->culprit.block >= 0
                         ? finding->culprit.block
                         : (int64_t)launch->blocks.items[0]->number;
    FOR_EACH (site, drawing.sites)
        view.shows_lanes |= view.lines.count && site->matrix && view_has_line(&view, site->line);
    // All the turns of an ldmatrix cover its tile, and only one shows its pattern.
    for (size_t b = 0; view.shows_lanes && b < launch->blocks.count; b++)
        FOR_EACH (access, launch->blocks.items[b]->accesses)
            if (!view.only_turn && view_has(&view, launch->blocks.items[b], access))
                view.only_turn = access;
    return view;
}

static void add_launch(Sheet *sheet, const DrawnLaunch *launch, const DrawnFinding *finding) {
    const View view = choose_view(launch, finding);
    uint32_t barriers = 0;
    for (size_t b = 0; b < launch->blocks.count; b++)
        if (view_has_block(&view, launch->blocks.items[b]))
            barriers = (uint32_t)launch->blocks.items[b]->barriers.count;
    const Phrase who = view.thread != ANY ? phrase("thread %d of ", (int)view.thread)
                       : view.warp != ANY ? phrase("warp %d of ", (int)view.warp)
                                          : phrase("%s", "");
    const bool is_part = view.block != ANY && (*who.text || volume(launch->grid) > 1);
    add_text(sheet, "title",
             phrase("%s%s", launch_title(launch).text,
                    is_part ? phrase(". This is %sblock %s", who.text,
                                     with_commas((uint64_t)view.block).text)
                                  .text
                            : "")
                 .text);
    add_text(sheet, "start faint", launch_omissions(launch).text);
    if (finding)
        add_text(sheet, "start alarm",
                 phrase("%.*s", (int)strcspn(finding->text, "\n"), finding->text).text);
    if (chosen.line && !view.lines.count)
        add_text(sheet, "start alarm", phrase("No line that is drawn has '%s'.", chosen.line).text);
    size_t order[64];
    if (arrays_in(&view, order)) add_legend(sheet, &view);
    if (!view.lines.count && !*who.text && is_listed("threads")) add_threads(sheet, &view);
    add_phases(sheet, view, barriers);
    add_line_figures(sheet, &view);
    free(view.lines.items);
}

void drawing_write_still(FILE *file, size_t budget) {
    (void)budget;
    const DrawnLaunch *launch = NULL;
    const DrawnFinding *finding = NULL;
    for (size_t i = drawing.launches.count; i-- > 0;)
        if (chosen.launch == ANY || drawing.launches.items[i]->number == (uint64_t)chosen.launch)
            launch = drawing.launches.items[i];
    for (size_t i = drawing.findings.count; i-- > 0;)
        if (drawing.findings.items[i].launch &&
            !strstr(drawing.findings.items[i].text, ": note: ") &&
            (chosen.launch == ANY || drawing.findings.items[i].launch == launch))
            finding = &drawing.findings.items[i];
    if (finding) launch = finding->launch;
    Sheet sheet = {.x = MARGIN, .y = MARGIN};
    figure_begin(&sheet.figure, 0, 0);
    if (launch) add_launch(&sheet, launch, finding);
    if (!launch)
        add_text(&sheet, "title",
                 drawing.launch_count ? "That launch is not among those that were kept."
                                      : "No kernel ran.");
    end_row(&sheet);
    figure_end(&sheet.figure, launch ? launch_title(launch) : phrase("no launch"));
    const int width = sheet.figure.width, height = sheet.y + MARGIN / 2;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"ladder\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" role=\"img\">",
            width, height, width, height);
    fprintf(file, "<title>%s</title>\n", HTML(sheet.figure.caption.text));
    fprintf(file,
            "<style>%s</style>\n"
            "<defs><linearGradient id=\"both\" x2=\"1\" y2=\"1\"><stop offset=\"0.5\" "
            "style=\"stop-color:var(--read)\"/>"
            "<stop offset=\"0.5\" style=\"stop-color:var(--written)\"/></linearGradient>"
            "<pattern id=\"hatch\" width=\"5\" height=\"5\" patternUnits=\"userSpaceOnUse\" "
            "patternTransform=\"rotate(45)\">"
            "<path d=\"M1 0v5\" style=\"stroke:var(--faint-ink);opacity:.6\"/></pattern></defs>\n"
            "<rect class=\"paper\" width=\"100%%\" height=\"100%%\" rx=\"6\"/>\n%s</svg>\n",
            embedded_file("figures.css"), sheet.figure.shapes);
    free(sheet.figure.shapes);
}
