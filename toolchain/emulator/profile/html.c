// The profile as one page, with no script and nothing to fetch.
#include <stdlib.h>
#include <string.h>

#include "formats.h"
#include "reports/figure.h"
#include "reports/page.h"
#include "roofline.h"
#include "verdict.h"

enum { LINES_AROUND = 4 };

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
    fprintf(file, "<%s class=row><span>%d</span><code>%s</code>", tag, number,
            HTML(source_line(source, number)));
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
    for (Counter kind = 0; kind < TEXTURE_REQUESTS; kind++) {
        if (!line->worst_requests[kind].request.lanes || !line->counts.of[kind]) continue;
        Figure figure;
        draw_request(&figure, &line->worst_requests[kind].request);
        figure_write_html(file, &figure);
    }
    fputs("<pre>", file);
    write_counts_text(file, &line->counts);
    fputs("</pre></details>\n", file);
}

// Returns the first line of the next file.
static const Line *write_file_lines(FILE *file, const Summary *summary, const Line *line) {
    const Line *end = summary->lines.items + summary->lines.count;
    const char *name = line->site.file;
    Source source = source_read(name, summary->tally->kernel);
    fprintf(file,
            "<h3>%s</h3>\n<div class=\"row "
            "titles\"><span></span><code></code><span>sectors</span><span>wavefronts</"
            "span><span>lanes</span></div>\n",
            HTML(name));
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
    source_free(&source);
    return line;
}

static void write_kernel(FILE *file, const Summary *summary) {
    fprintf(file, "<h2>Kernel %s%s</h2>\n<p><b>%s.</b> %s</p>\n<ol>", HTML(summary->name),
            summary->tally->sampled ? " (sampled)" : "", HTML(verdict_time(summary).text),
            HTML(verdict_reason(summary).text));
    FOR_EACH (advice, summary->advice)
        if (verdict_names(summary, advice))
            fprintf(file, "<li><b>Line %d %s.</b> %s</li>\n", advice->line->site.line,
                    HTML(advice->fault.text), HTML(verdict_fix(summary, advice).text));
    fputs("</ol>\n", file);
    if (*verdict_without_advice(summary))
        fprintf(file, "<p>%s</p>\n", HTML(verdict_without_advice(summary)));
    FOR_EACH (shape, summary->tally->shapes)
        fprintf(file, "<p>%s</p>\n", HTML(summary_describe(summary, shape).text));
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
    FILE *table = open_memory(&text, &length);
    write_ranking_text(table);
    fclose(table);
    fprintf(file, "<pre>%s</pre>\n", HTML(text));
    free(text);
}

void write_html(FILE *file, const Summaries *summaries) {
    page_begin(file, "profile", "profile.css");
    fputs("<h1>Profile</h1>\n<p>What a GPU would do, as counted on the emulator. Click a shaded "
          "line to see one warp.</p>\n",
          file);
    fprintf(file, "<p>%s</p>\n", HTML(profile_introduction()));
    if (tallies.steps.count) write_ranking(file);
    FOR_EACH (summary, *summaries)
        write_kernel(file, summary);
    draw_roofline(file, summaries);
    fputs("<h2>Its words</h2>\n<ul>", file);
    for (const Word *word = profile_words; word->word; word++)
        fprintf(file, "<li><b>%s:</b> %s.</li>\n", word->word, word->meaning);
    fprintf(file, "</ul>\n<h2>To measure the same on a GPU</h2>\n<pre>%s</pre></main></html>\n",
            HTML(summary_ncu_command().text));
}
