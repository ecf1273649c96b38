// The profile as one page, with no script and nothing to fetch.
#include <stdlib.h>
#include <string.h>

#include "common/base/encoding.h"
#include "common/base/escape.h"
#include "drawing.h"
#include "formats.h"
#include "roofline.h"
#include "verdict.h"

enum { LINES_AROUND = 4, MOST_SOURCE_BYTES = 16 << 20 };

static const char head[] =
    "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport "
    "content=\"width=device-width\">\n"
    "<title>CUDA Ladder profile</title><style>\n"
    ".ladder{font:15px/1.45 system-ui,sans-serif;max-width:78em;margin:1.5em auto;padding:0 "
    "1em;color:#1c2430;background:#fff}\n"
    ".ladder h2{margin:1.6em 0 .3em;border-bottom:1px solid #ccd}.ladder "
    "h3{font-size:1em;margin:1em 0 .2em}\n"
    ".ladder .row{display:grid;grid-template-columns:3.5em 1fr 10em 10em "
    "4em;gap:.6em;font:13px/1.7 ui-monospace,monospace}\n"
    ".ladder .row>span{text-align:right;color:#456}.ladder "
    ".row>code{white-space:pre-wrap;overflow-wrap:anywhere;font:inherit;background:none}\n"
    ".ladder .titles{border-bottom:1px solid #ccd;font-weight:bold}.ladder "
    "summary{cursor:pointer;background:#eef3fa}\n"
    ".ladder summary:hover{background:#dde8f7}.ladder .wasteful>summary{background:#fde3df}\n"
    ".ladder figure,.ladder details p{margin:.6em 1em .8em 3.5em}.ladder "
    "figcaption{color:#456;font-size:13px}\n"
    ".ladder svg{width:100%;max-width:62em}.ladder text{font-size:11px;text-anchor:middle}.ladder "
    "line{stroke:#3465a4;opacity:.6}\n"
    ".ladder .lane{fill:#c6dbf5}.ladder .idle{fill:#eee}.ladder "
    ".target{fill:#f2e6c9;stroke:#b9a570}\n"
    ".ladder .used{fill:#3465a4}.ladder .conflict{fill:#cc3b2a}.ladder "
    "pre{white-space:pre-wrap;overflow-wrap:anywhere}\n"
    ".ladder .roofline{max-width:46em}.ladder .roofline text{font-size:13px}"
    ".ladder .roof{fill:none;stroke:#1c2430;stroke-width:2}.ladder .roofline line{stroke:#ccd}\n"
    "</style><main class=ladder><h1>Profile</h1>\n"
    "<p>What a GPU would do, as counted on the emulator. Click a shaded line to see one "
    "warp.</p>\n";

static void write_between(FILE *file, const char *before, const char *text, const char *after) {
    fputs(before, file);
    escape_write(file, AS_HTML, text);
    fputs(after, file);
}

// A name is relative to the folder where the program was built. `unit` has that after a space.
static FILE *open_source(const char *name, const EmuKernel *kernel) {
    FILE *source =
        *name == '/' ? NULL : fopen(phrase("%s/%s", strchr(kernel->unit, ' ') + 1, name).text, "r");
    return source ? source : fopen(name, "r");
}

typedef ARRAY_OF(char *) Source;

static Source read_source(const char *name, const EmuKernel *kernel) {
    Source lines = {0};
    FILE *source = open_source(name, kernel);
    char *saved = zeroed(MOST_SOURCE_BYTES + 1, 1);
    const size_t length = source ? fread(saved, 1, MOST_SOURCE_BYTES, source) : 0;
    if (source) fclose(source);
    char *text = text_from_bytes(saved, length, KEPT_AS_THEY_ARE);
    free(saved);
    while (text)
        *APPEND(lines) = strsep(&text, "\n");
    return lines;
}

static Phrase against_ideal(const Counts *counts, Counter loads) {
    const uint64_t *of = counts->of + loads;
    if (!of[REQUESTS] && !of[GLOBAL_STORES]) return phrase("%s", "");
    const uint64_t actual = of[PIECES] + of[GLOBAL_STORES + PIECES],
                   ideal = of[IDEAL_PIECES] + of[GLOBAL_STORES + IDEAL_PIECES];
    return actual == ideal ? with_commas(actual)
                           : phrase("%s (%.1f&times;)", with_commas(actual).text,
                                    (double)actual / (double)ideal);
}

static void write_row(FILE *file, const char *tag, const Source *source, int number,
                      const Counts *counts) {
    fprintf(file, "<%s class=row><span>%d</span>", tag, number);
    write_between(file, "<code>", (size_t)number <= source->count ? source->items[number - 1] : "",
                  "</code>");
    if (counts && counts->of[WARP_STEPS])
        fprintf(file, "<span>%s</span><span>%s</span><span>%.1f</span>",
                against_ideal(counts, GLOBAL_LOADS).text, against_ideal(counts, SHARED_LOADS).text,
                counts_active_lanes(counts));
    fprintf(file, "</%s>\n", tag);
}

static void write_line(FILE *file, const Summary *summary, const Source *source, const Line *line) {
    const Advice *first = summary->advice.items, *end = first + summary->worth_taking, *own = first;
    while (own < end && own->line != line)
        own++;
    fprintf(file, "<details%s%s>", own < end ? " class=wasteful" : "",
            own < end && own == first ? " open" : "");
    write_row(file, "summary", source, line->site.line, &line->counts);
    for (Counter kind = 0; kind < TEXTURE_REQUESTS; kind++)
        if (line->worst_requests[kind].request.lanes && line->counts.of[kind])
            draw_request(file, &line->worst_requests[kind]);
    fputs("<pre>", file);
    write_counts_text(file, &line->counts);
    fputs("</pre></details>\n", file);
}

// Returns the first line of the next file.
static const Line *write_file_lines(FILE *file, const Summary *summary, const Line *line) {
    const Line *end = summary->lines.items + summary->lines.count;
    const char *name = line->site.file;
    Source source = read_source(name, summary->tally->kernel);
    write_between(file, "<h3>", name,
                  "</h3>\n<div class=\"row "
                  "titles\"><span></span><code></code><span>sectors</span><span>wavefronts</"
                  "span><span>lanes</span></div>\n");
    for (int shown = 0; line < end && strcmp(line->site.file, name) == 0; line++) {
        const int number = line->site.line,
                  next = line + 1 < end && strcmp(line[1].site.file, name) == 0 ? line[1].site.line
                                                                                : INT32_MAX;
        if (shown && number - LINES_AROUND > shown + 1)
            fputs("<div class=row><span>&hellip;</span></div>\n", file);
        for (shown = GREATER(shown + 1, number - LINES_AROUND); shown < number; shown++)
            write_row(file, "div", &source, shown, NULL);
        write_line(file, summary, &source, line);
        while (shown + 1 < next && shown < number + LINES_AROUND / 2 &&
               (size_t)shown < source.count)
            write_row(file, "div", &source, ++shown, NULL);
    }
    free(source.items[0]);
    free(source.items);
    return line;
}

static void write_kernel(FILE *file, const Summary *summary) {
    write_between(file, "<h2>Kernel ", summary->name,
                  summary->tally->sampled ? " (sampled)</h2>\n" : "</h2>\n");
    write_between(file, "<p><b>", verdict_time(summary).text, ".</b> ");
    write_between(file, "", verdict_reason(summary).text, "</p>\n<ol>");
    for (const Advice *advice = summary->advice.items;
         advice < summary->advice.items + summary->worth_taking; advice++) {
        fprintf(file, "<li><b>Line %d", advice->line->site.line);
        write_between(file, " ", advice->fault.text, ".</b> ");
        write_between(file, "", advice->fix.text, "</li>\n");
    }
    fputs("</ol>\n", file);
    if (!summary->worth_taking)
        write_between(file, "<p>", verdict_without_advice(summary), "</p>\n");
    for (size_t i = 0; i < summary->tally->shapes.count; i++)
        write_between(file, "<p>", summary_describe(summary, &summary->tally->shapes.items[i]).text,
                      "</p>\n");
    fputs("<pre>", file);
    write_counts_text(file, &summary->counts);
    write_demand_text(file, &summary->tally->estimate.demand);
    fputs("</pre>\n", file);
    for (const Line *line = summary->lines.items;
         line < summary->lines.items + summary->lines.count;)
        line = write_file_lines(file, summary, line);
}

static void write_ranking(FILE *file) {
    char *text;
    size_t length;
    FILE *table = open_memstream(&text, &length);
    if (!table) give_up("out of memory");
    write_ranking_text(table);
    fclose(table);
    write_between(file, "<pre>", text, "</pre>\n");
    free(text);
}

void write_html(FILE *file, const Summaries *summaries) {
    fputs(head, file);
    write_between(file, "<p>", profile_introduction(), "</p>\n");
    if (tallies.steps.count) write_ranking(file);
    draw_roofline(file, summaries);
    for (size_t i = 0; i < summaries->count; i++)
        write_kernel(file, &summaries->items[i]);
    write_between(file, "<h2>To measure the same on a GPU</h2>\n<pre>", summary_ncu_command().text,
                  "</pre></main></html>\n");
}
