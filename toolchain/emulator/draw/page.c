// The drawing as one page: its data, the figures of its lines, and the scripts that show them.
#include "reports/page.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/escape.h"
#include "device/threads/block.h"
#include "events/source_line.h"
#include "formats.h"

enum { LONGEST_FUNCTION = 150, LONGEST_LINE = 240 };

static const char *comma(size_t i) {
    return i ? "," : "";
}

// As the page knows a line. Two lines of one launch seldom differ only in their folders.
static Phrase line_key(EmuSite line) {
    return line.file ? phrase("%s:%d", basename(line.file), line.line) : phrase("%s", "");
}

// ---- The source: the kernel, and then each other function that has a line to draw

typedef struct Excerpt {
    const char *file;
    int first, last;
} Excerpt;

// A function starts at the margin, and ends at the brace that closes its first.
static Excerpt excerpt_around(EmuSite line, const Source *source) {
    Excerpt excerpt = {line.file, line.line, line.line};
    while (excerpt.first > 1 && source->count && line.line - excerpt.first < LONGEST_FUNCTION &&
           !isalpha((unsigned char)*source_line(source, excerpt.first)) &&
           *source_line(source, excerpt.first) != '_')
        excerpt.first--;
    int depth = 0;
    for (int number = excerpt.first;
         (size_t)number <= source->count && number < line.line + LONGEST_FUNCTION; number++) {
        bool closes = false;
        for (const char *at = source_line(source, number); *at; at++) {
            depth += (*at == '{') - (*at == '}');
            closes |= *at == '}' && depth <= 0;
        }
        excerpt.last = GREATER(number, line.line);
        if (closes && number >= line.line) break;
    }
    return excerpt;
}

static void write_source(FILE *file, const DrawnLaunch *launch, size_t room) {
    Lines lines = lines_of(launch);
    ARRAY_OF(Excerpt) shown = {0};
    const long start = ftell(file);
    fputs(",\"source\":[", file);
    for (size_t i = 0; i <= lines.count && (size_t)(ftell(file) - start) < room; i++) {
        const EmuSite line = i ? lines.items[i - 1] : launch->kernel->site;
        bool is_shown = false;
        FOR_EACH (each, shown)
            is_shown |= strcmp(basename(each->file), basename(line.file)) == 0 &&
                        each->first <= line.line && line.line <= each->last;
        if (is_shown) continue;
        Source source = source_read(line.file, launch->kernel);
        const Excerpt excerpt = *APPEND(shown) = excerpt_around(line, &source);
        fprintf(file, "%s{\"file\":%s,\"lines\":[", comma(i), JSON(basename(line.file)));
        for (int number = excerpt.first; number <= excerpt.last; number++)
            fprintf(file, "%s[%d,%s]", comma((size_t)(number - excerpt.first)), number,
                    escaped(AS_EXACT_JSON,
                            phrase("%.*s", LONGEST_LINE, source_line(&source, number)).text));
        fputs("]}", file);
        source_free(&source);
    }
    fputc(']', file);
    free(lines.items);
    free(shown.items);
}

// ---- The data, which model.js reads

static void write_array(FILE *file, const DrawnArray *array) {
    fprintf(file,
            "{\"name\":%s,\"space\":\"%s\",\"bytes\":%zu,\"before\":%zu,\"cellBytes\":%zu,"
            "\"width\":%zu,\"isMatrix\":%d,\"number\":\"%.1s\",\"numberBytes\":%d,\"isTyped\":%d,"
            "\"unwritten\":",
            JSON(array->name), space_names[array->space], array->bytes, array->before,
            array->cell_bytes, array->width, array->is_matrix, &array->element.number,
            array->element.number_bytes, array->element.bytes != 0);
    fputs(array->knows_unwritten ? "[" : "null", file);
    for (size_t i = 0; i < array->unwritten.count; i++)
        fprintf(file, "%s[%zu,%zu]", comma(i), array->unwritten.items[i].start,
                array->unwritten.items[i].end);
    fputs(array->knows_unwritten ? "]}" : "}", file);
}

static void write_block(FILE *file, const DrawnBlock *block) {
    fprintf(file, "{\"number\":%" PRIu64 ",\"isWhole\":%d,\"idle\":[", block->number,
            !block->is_cut && block->has_ended);
    for (size_t i = 0; i < block->idle.count; i++)
        fprintf(file, "%s[%u,%d]", comma(i), block->idle.items[i].thread,
                block->idle.items[i].site);
    fputs("],\"barriers\":[", file);
    for (size_t i = 0; i < block->barriers.count; i++)
        fprintf(file, "%s%s", comma(i), JSON(line_key(block->barriers.items[i]).text));
    fputs("],\"accesses\":[", file);
    FOR_EACH (access, block->accesses) {
        fprintf(file, "%s%u,%u,%u,%u,%" PRId64 ",%u,\"",
                comma((size_t)(access - block->accesses.items)), access->site, access->thread,
                access->phase, access->array, access->offset, access->bytes);
        for (uint32_t i = 0; access->value != NO_VALUE && i < access->bytes; i++)
            fprintf(file, "%02x", block->values.items[access->value + i]);
        fputc('"', file);
    }
    fputs("]}", file);
}

static void write_launch(FILE *file, const DrawnLaunch *launch, size_t budget) {
    const dim3 grid = launch->grid, block = launch->block;
    fprintf(file, "{\"title\":%s,\"step\":%s,\"omissions\":%s", JSON(launch_title(launch).text),
            JSON(launch->step ?: ""), JSON(launch_omissions(launch).text));
    fprintf(file, ",\"number\":%" PRIu64 ",\"grid\":[%u,%u,%u],\"block\":[%u,%u,%u],\"arrays\":[",
            launch->number, grid.x, grid.y, grid.z, block.x, block.y, block.z);
    for (size_t i = 0; i < launch->arrays.count; i++) {
        fputs(comma(i), file);
        write_array(file, &launch->arrays.items[i]);
    }
    fputs("],\"blocks\":[", file);
    for (size_t i = 0; i < launch->blocks.count; i++) {
        fputs(comma(i), file);
        write_block(file, launch->blocks.items[i]);
    }
    fputc(']', file);
    write_source(file, launch, budget / 4 / drawing.launches.count);
    fputc('}', file);
}

static void write_finding(FILE *file, const DrawnFinding *finding) {
    const EmuSite line = finding->place.site.file || !finding->place.code
                             ? finding->place.site
                             : source_line_of_call(finding->place.code);
    fprintf(file, "{\"text\":%s,\"line\":%s", JSON(finding->text), JSON(line_key(line).text));
    fprintf(file,
            ",\"launch\":%" PRIu64 ",\"threads\":[[%" PRId64 ",%" PRId64 "],[%" PRId64 ",%" PRId64
            "]],\"array\":%d,\"offset\":%" PRId64 "}",
            finding->launch ? finding->launch->number : 0, finding->culprit.block,
            finding->culprit.thread, finding->other.block, finding->other.thread, finding->array,
            finding->offset);
}

static void write_data(FILE *file, size_t budget) {
    fprintf(file, "{\"launchCount\":%" PRIu64 ",\"sites\":[", drawing.launch_count);
    for (size_t i = 0; i < drawing.sites.count; i++) {
        const DrawnSite *site = &drawing.sites.items[i];
        fprintf(file, "%s[%d,%d,%s]", comma(i), site->verb, site->matrix,
                JSON(line_key(site->line).text));
    }
    fputs("],\"findings\":[", file);
    for (size_t i = 0; i < drawing.findings.count; i++) {
        fputs(comma(i), file);
        write_finding(file, &drawing.findings.items[i]);
    }
    fputs("],\"launches\":[", file);
    for (size_t i = 0; i < drawing.launches.count; i++) {
        fputs(comma(i), file);
        write_launch(file, drawing.launches.items[i], budget);
    }
    fputs("]}", file);
}

// ---- The page

static void write_figures(FILE *page, const DrawnLaunch *launch, size_t room) {
    Lines lines = lines_of(launch);
    const long start = ftell(page);
    for (size_t i = 0; i < lines.count && (size_t)(ftell(page) - start) < room; i++) {
        Figure figures[MOST_FIGURES];
        const size_t count = figures_of_line(launch, lines.items[i], figures);
        if (!count) continue;
        fprintf(page, "<template data-launch=\"%" PRIu64 "\" data-line=\"%s\">", launch->number,
                HTML(line_key(lines.items[i]).text));
        for (size_t f = 0; f < count; f++)
            figure_write_html(page, &figures[f]);
        fputs("</template>\n", page);
    }
    free(lines.items);
}

void drawing_write_page(FILE *page, size_t budget) {
    page_begin(page, "drawing", "drawing.css");
    fputs("<noscript>This drawing needs JavaScript. For a still picture, use "
          "--draw=NAME.svg.</noscript></main>\n",
          page);
    for (size_t i = 0; i < drawing.launches.count; i++)
        write_figures(page, drawing.launches.items[i], budget / 3 / drawing.launches.count);

    char *data;
    size_t length;
    FILE *memory = open_memory(&data, &length);
    write_data(memory, budget);
    fclose(memory);
    fputs("<script type=\"application/json\" id=\"drawing\">", page);
    for (size_t i = 0; i < length; i++) // so that no text of the user's can end the script
        fwrite(data[i] == '<' ? "\\u003c" : data + i, 1, data[i] == '<' ? 6 : 1, page);
    free(data);
    fprintf(page, "</script>\n<script type=\"module\">\n%s%s%s%s</script></html>\n",
            embedded_file("model.js"), embedded_file("grids.js"), embedded_file("answers.js"),
            embedded_file("view.js"));
}
