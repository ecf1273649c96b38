#include "still_array.h"

#include <stdlib.h>
#include <string.h>

#include "device/threads/block.h"

enum { MOST_ROWS = 36, MOST_COLUMNS = 66, TITLE = 20, RULER = 12, GAP = 7 };

bool view_has_block(const View *view, const DrawnBlock *block) {
    return view->block == ANY || (uint64_t)view->block == block->number;
}

bool view_has_line(const View *view, EmuSite line) {
    for (size_t i = 0; i < view->lines.count; i++)
        if (block_same_site(view->lines.items[i], line)) return true;
    return view->lines.count == 0;
}

bool view_has(const View *view, const DrawnBlock *block, const DrawnAccess *access) {
    const DrawnAccess *turn = view->only_turn;
    if (turn && (access->site != turn->site || access->path != turn->path ||
                 access->thread / WARP_SIZE != turn->thread / WARP_SIZE))
        return false;
    return view_has_block(view, block) && (view->phase == ANY || view->phase == access->phase) &&
           (view->warp == ANY || view->warp == access->thread / WARP_SIZE) &&
           (view->thread == ANY || view->thread == access->thread) &&
           view_has_line(view, site_of(access)->line);
}

typedef struct Cell {
    bool is_read, is_written, is_read_by_others, is_written_by_others, is_outside,
        is_shared_by_threads;
    int64_t toucher; // the writer, if there is one
    const unsigned char *value;
} Cell;

// The rows or the columns that are shown, in order.
typedef struct Axis {
    int64_t items[MOST_COLUMNS];
    size_t count, most;
} Axis;

typedef struct Table {
    const DrawnArray *array;
    Map cells;
    Axis rows, columns;
    bool knows_unwritten; // from the accesses of a shared array's block
} Table;

static void axis_add(Axis *axis, int64_t item) {
    size_t i = 0;
    while (i < axis->count && axis->items[i] < item)
        i++;
    if (axis->count == axis->most || (i < axis->count && axis->items[i] == item)) return;
    memmove(axis->items + i + 1, axis->items + i, (axis->count++ - i) * sizeof *axis->items);
    axis->items[i] = item;
}

static int64_t floor_of(int64_t a, int64_t b) {
    return (a - (a < 0 ? b - 1 : 0)) / b;
}

static void show_cell(Table *table, int64_t index) {
    const int64_t width = (int64_t)table->array->width, row = floor_of(index, width);
    axis_add(&table->rows, row);
    axis_add(&table->columns, index - row * width);
}

static Cell *cell_at(Table *table, int64_t index) {
    void **slot = map_slot(&table->cells, (uint64_t)index << 1 | 1);
    if (!*slot) *slot = zeroed(1, sizeof(Cell));
    return *slot;
}

static void mark(Table *table, const View *view, const DrawnBlock *block,
                 const DrawnAccess *access) {
    const int64_t size = (int64_t)table->array->cell_bytes, first = floor_of(access->offset, size);
    const DrawnSite *site = site_of(access);
    const bool is_chosen = view_has(view, block, access), writes = site->verb != LOADS,
               has_happened = view->phase == ANY ||
                              (view_has_block(view, block) && access->phase <= view->phase);
    for (int64_t index = first; index * size < access->offset + access->bytes; index++) {
        Cell *cell = cell_at(table, index);
        const int64_t within = index * size - access->offset,
                      toucher =
                          view->shows_lanes && site->matrix
                              ? lane_holding(site->matrix, access->thread, (unsigned)within / 2)
                              : access->thread;
        if (access->value != NO_VALUE && within >= 0 && within + size <= access->bytes &&
            has_happened && (writes || !cell->value))
            cell->value = block->values.items + access->value + within;
        if (!is_chosen) {
            *(writes ? &cell->is_written_by_others : &cell->is_read_by_others) = true;
            continue;
        }
        show_cell(table, index);
        if (writes ? !cell->is_written : !cell->is_written && !cell->is_read)
            cell->toucher = toucher, cell->is_shared_by_threads = false;
        else if (writes || !cell->is_written)
            cell->is_shared_by_threads |= cell->toucher != toucher;
        cell->is_read |= site->verb != STORES;
        cell->is_written |= writes;
        cell->is_outside |= is_outside(table->array, access);
    }
}

// A small array is shown whole. A large one shows the cells that are touched, and a few beyond.
static void fill_axes(Table *table) {
    const DrawnArray *array = table->array;
    const int64_t width = (int64_t)array->width,
                  count = (int64_t)(array->bytes / array->cell_bytes),
                  rows = (count + width - 1) / width;
    const int64_t next_row = table->rows.items[table->rows.count - 1] + 1,
                  next_column = table->columns.items[table->columns.count - 1] + 1;
    const bool is_whole = rows <= (array->is_matrix || array->unwritten.count ? MOST_ROWS : 4);
    for (int64_t row = is_whole ? 0 : next_row;
         row < (is_whole ? rows : LESSER(rows, next_row + (array->is_matrix ? 2 : 0))); row++)
        axis_add(&table->rows, row);
    for (int64_t column = width <= MOST_COLUMNS ? 0 : next_column;
         column < LESSER(LESSER(width, count), width <= MOST_COLUMNS ? width : next_column + 2);
         column++)
        axis_add(&table->columns, column);
}

static bool is_unwritten(const Table *table, const Cell *cell, int64_t index) {
    const DrawnArray *array = table->array;
    if (array->space == SHARED_SPACE) return table->knows_unwritten && !cell->is_written_by_others;
    FOR_EACH (stretch, array->unwritten)
        if (stretch->start <= (size_t)index * array->cell_bytes &&
            (size_t)(index + 1) * array->cell_bytes <= stretch->end)
            return true;
    return false;
}

static void draw_cell(Figure *figure, Table *table, const View *view, int64_t index, int x, int y,
                      int side) {
    const DrawnArray *array = table->array;
    const Cell *cell = cell_at(table, index);
    const bool is_touched = cell->is_read || cell->is_written,
               is_shared = array->space == SHARED_SPACE;
    if (!is_touched && (index < 0 || (size_t)index >= array->bytes / array->cell_bytes)) return;
    figure_box(figure,
               cell->is_read && cell->is_written  ? "both"
               : cell->is_written                 ? "written"
               : cell->is_read                    ? "read"
               : is_unwritten(table, cell, index) ? "unwritten"
               : is_shared                        ? "idle"
               : cell->is_written_by_others       ? "written-faint"
               : cell->is_read_by_others          ? "read-faint"
                                                  : "idle",
               x, y, side - 1, side - 1);
    const bool is_found = view->finding &&
                          view->finding->array == array - view->launch->arrays.items &&
                          floor_of(view->finding->offset, (int64_t)array->cell_bytes) == index;
    if (cell->is_outside || is_found) figure_box(figure, "alarm", x + 1, y + 1, side - 3, side - 3);
    const bool is_number = array->element.number_bytes == array->cell_bytes;
    const Phrase label =
        view->shows_values
            ? (cell->value && is_number
                   ? number_text(cell->value, array->element.number, array->cell_bytes)
                   : phrase("%s", ""))
        : !is_touched                ? phrase("%s", "")
        : cell->is_shared_by_threads ? phrase("+")
                                     : phrase("%d", (int)cell->toucher);
    const int length = (int)strlen(label.text), size = length * 13 <= 2 * side - 6 && side > 16 ? 11
                                                       : length * 11 <= 2 * side - 4 && side > 13
                                                           ? 9
                                                           : 7;
    if (length && length * 4 < side)
        figure_text(figure,
                    phrase("%s%s",
                           size == 11  ? ""
                           : size == 9 ? "small"
                                       : "tiny",
                           is_touched ? "" : " faint")
                        .text,
                    x + (side - 1) / 2.0, y + (side - 1) / 2.0 + 0.36 * size, label.text);
}

// From the start of the axis, with room for a gap wherever some are left out.
static int position(const Axis *axis, size_t number, int side) {
    int gaps = 0;
    for (size_t i = 1; i <= number && i < axis->count; i++)
        gaps += axis->items[i] != axis->items[i - 1] + 1;
    return (int)number * side + gaps * GAP;
}

static void draw_table(Figure *figure, Table *table, const View *view) {
    const DrawnArray *array = table->array;
    const Axis *rows = &table->rows, *columns = &table->columns;
    const size_t count = array->bytes / array->cell_bytes;
    const int side = columns->count > 36 || (columns->count > 18 && rows->count > 12) ? 13
                     : rows->count > 12                                               ? 17
                                                                                      : 27;
    const int64_t last_label =
        rows->items[rows->count - 1] * (array->is_matrix ? 1 : (int64_t)array->width);
    const int left = rows->count > 1 || last_label
                         ? 8 + 6 * (int)strlen(phrase("%lld", (long long)last_label).text)
                         : 0;
    const Phrase title =
        phrase("%s: %s, %s", array->name,
               array->is_matrix ? phrase("%s×%s", with_commas(count / array->width).text,
                                         with_commas(array->width).text)
                                      .text
                                : with_commas(count).text,
               space_names[array->space]);
    figure_begin(
        figure,
        GREATER(left + position(columns, columns->count, side), 7 * (int)strlen(title.text)),
        TITLE + RULER + position(rows, rows->count, side));
    figure_text(figure, "start", 0, 13, title.text);
    const size_t every = side < 17 ? 4 : 1;
    for (size_t c = 0; c < columns->count; c++)
        if (columns->items[c] % (int64_t)(every * (columns->items[c] > 99 && side < 27 ? 2 : 1)) ==
            0)
            figure_text(figure, "small faint", left + position(columns, c, side) + side / 2.0,
                        TITLE + 8, phrase("%lld", (long long)columns->items[c]).text);
    for (size_t r = 0; r < rows->count; r++) {
        const int y = TITLE + RULER + position(rows, r, side);
        const int64_t first = rows->items[r] * (int64_t)array->width;
        if (left && (r % every == 0 || rows->items[r] != rows->items[r - 1] + 1))
            figure_text(
                figure, "small end faint", left - 4, y + side / 2.0 + 3,
                phrase("%lld", (long long)(array->is_matrix ? rows->items[r] : first)).text);
        for (size_t c = 0; c < columns->count; c++)
            draw_cell(figure, table, view, first + columns->items[c],
                      left + position(columns, c, side), y, side);
    }
    figure_end(figure, title);
}

void draw_array(Figure *figure, const View *view, size_t number) {
    const DrawnLaunch *launch = view->launch;
    Table table = {
        &launch->arrays.items[number], {0}, {.most = MOST_ROWS}, {.most = MOST_COLUMNS}, false};
    if (view->finding && view->finding->array == (int)number)
        show_cell(&table, floor_of(view->finding->offset, (int64_t)table.array->cell_bytes));
    for (size_t b = 0; b < launch->blocks.count; b++) {
        const DrawnBlock *block = launch->blocks.items[b];
        if (table.array->space == SHARED_SPACE && !view_has_block(view, block)) continue;
        table.knows_unwritten = !block->is_cut && block->has_ended;
        FOR_EACH (access, block->accesses)
            if (access->array == number) mark(&table, view, block, access);
    }
    fill_axes(&table);
    draw_table(figure, &table, view);
    for (size_t i = 0; i < table.cells.capacity; i++)
        free(table.cells.entries[i].value);
    free(table.cells.entries);
}
