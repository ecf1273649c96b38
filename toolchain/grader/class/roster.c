#include "roster.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "keys.h"

// Headings, as key_of spells them, with the likeliest first.
static const char IDS[] =
    "githubusername identifier id userid canvasid studentid idnumber studentnumber sisuserid "
    "username sisloginid login loginid email emailaddress";
static const char NAMES[] = "student fullname name studentname sortablename";
static const char FIRST_NAMES[] = "firstname givenname first",
                  LAST_NAMES[] = "lastname surname familyname last";
static const char TEAMS[] = "group groupname team teamname";

typedef struct Table {
    const char *path;
    const Row *headings; // null for a bare list
    Sheet below;
} Table;

// -1 if there is none.
static int column_of(const Row *headings, const char *keys) {
    const List wanted = split(keys, " ");
    for (size_t i = 0; headings && i < wanted.count; i++)
        for (size_t column = 0; column < headings->cells.count; column++)
            if (equal(key_of(headings->cells.items[column]), wanted.items[i])) return (int)column;
    return -1;
}

static const char *cell_under(const Table *table, const Row *row, const char *keys) {
    return cell_at(row, column_of(table->headings, keys));
}

static bool is_likelier(const Row *headings, const Row *other) {
    return !other || headings->line < other->line ||
           (headings->line == other->line && headings->cells.count > other->cells.count);
}

// The headings may come after a title. With none, each line is a name or an id.
static Table read_table(const char *path) {
    Table table = {.path = path};
    const char *text = spreadsheet_text(path), *known = format("%s %s %s", IDS, NAMES, LAST_NAMES);
    for (const char *separator = ",;\t"; *separator; separator++) {
        const Sheet sheet = spreadsheet_parse(text, *separator);
        size_t i = 0;
        while (i < sheet.count && column_of(&sheet.items[i], known) < 0)
            i++;
        if (i == sheet.count || !is_likelier(&sheet.items[i], table.headings)) continue;
        table.headings = &sheet.items[i];
        table.below = (Sheet){sheet.items + i + 1, sheet.count - i - 1, 0};
    }
    if (table.headings) return table;
    table.below = spreadsheet_parse(text, ',');
    FOR_EACH (row, table.below)
        if (row->cells.count > 1 || strpbrk(cell_at(row, 0), ";\t"))
            fail(EXIT_USAGE, "%s has no heading that is known. Call one column Name, and one ID.",
                 path);
    return table;
}

static void add_key(List *keys, const char *text) {
    if (*key_of(text)) LIST_ADD(keys, key_of(text));
}

// Without what Moodle or a spreadsheet has added to a number.
static const char *id_in(const Table *table, const Row *row) {
    const char *id = cell_under(table, row, IDS);
    if (fnmatch("[0-9]?([.,]+([0-9]))[eE]+([-+0-9])", id, FNM_EXTMATCH) == 0)
        fail(EXIT_USAGE,
             "%s:%d: the spreadsheet has rounded the id %s. Format that column as text, and save "
             "it again.",
             table->path, row->line, id);
    const bool is_formatted = fnmatch("+([0-9])+([,. ]+([0-9]))", id, FNM_EXTMATCH) == 0;
    return is_formatted || starts_with(id, "Participant ") ? key_of(id) : id;
}

static double number_in(const char *cell) {
    return strtod(with_replaced(cell, ",", '.'), NULL);
}

static Entrant entrant_from(const Table *table, const Row *row, int marks) {
    const char *first = cell_under(table, row, FIRST_NAMES),
               *last = cell_under(table, row, LAST_NAMES),
               *status = cell_under(table, row, "status");
    Entrant entrant = {.name = cell_under(table, row, NAMES),
                       .id = id_in(table, row),
                       .team = cell_under(table, row, TEAMS),
                       .is_late = starts_with(status, "Submitted") && strstr(status, " late"),
                       .mark = cell_at(row, marks),
                       .last_graded = cell_under(table, row, "lastmodifiedgrade"),
                       .full_marks = number_in(cell_under(table, row, "maximumgrade"))};
    if (!table->headings) {
        entrant.name = cell_at(row, 0);
        add_key(&entrant.ids, entrant.name);
    }
    if (!*entrant.name && *last) entrant.name = format("%s%s%s", first, *first ? " " : "", last);
    if (!*entrant.name) entrant.name = cell_under(table, row, "identifier");
    if (!*entrant.name) entrant.name = entrant.id;

    FOR_EACH_STRING (heading, split(IDS, " "))
        add_key(&entrant.ids, cell_under(table, row, heading));
    // A name is written either way round.
    const char *comma = strchr(entrant.name, ','), *space = strrchr(entrant.name, ' '),
               *cut = comma ?: space;
    add_key(&entrant.names, entrant.name);
    add_key(&entrant.names, format("%s%s", last, first));
    if (cut)
        add_key(&entrant.names, format("%s%.*s", cut, (int)(cut - entrant.name), entrant.name));
    return entrant;
}

// Such as "Total" or "Class average", as the name or in front of a count. Sum is a surname too.
static bool is_summary(const Entrant *entrant, const Row *row) {
    static const char PATTERN[] = "?(grand|sub|class)@(total|average%s)?(s)?(students)*([0-9])";
    return fnmatch(format(PATTERN, "|sum|mean|median|count"), key_of(entrant->name),
                   FNM_EXTMATCH) == 0 ||
           fnmatch(format(PATTERN, ""), key_of(cell_at(row, 0)), FNM_EXTMATCH) == 0;
}

// Canvas heads an assignment's column "Title (123)". Returns the title, or null for any other.
static const char *title_in(const char *heading) {
    return fnmatch("*(?) (+([0-9]))", heading, FNM_EXTMATCH) == 0
               ? format("%.*s", (int)(strrchr(heading, '(') - 1 - heading), heading)
               : NULL;
}

// The title may have the number too. Letter case and spacing count only where two are alike.
static int canvas_column(const Table *table, const char *title) {
    const List headings = table->headings ? table->headings->cells : (List){0};
    int nearest = -1, twin = -1;
    size_t least = 0;
    for (size_t i = 0; i < headings.count; i++) {
        const char *its = title_in(headings.items[i]);
        if (!its) continue;
        const size_t distance = equal(its, title) || equal(headings.items[i], title)
                                    ? 0
                                    : 1 + edit_distance(key_of(its), key_of(title));
        if (nearest >= 0 && distance == least) twin = (int)i;
        if (nearest < 0 || distance < least) nearest = (int)i, twin = -1, least = distance;
    }
    if (nearest < 0) return -1;
    if (least <= 1 && twin >= 0)
        fail(EXIT_USAGE, "%s has both \"%s\" and \"%s\". Put the right one's number in the title.",
             table->path, headings.items[nearest], headings.items[twin]);
    if (least <= 1) return nearest;
    say("%s has no column for the title \"%s\", so Canvas would make a new one. The "
        "nearest is \"%s\"; if that is it, make the two names agree.",
        table->path, title, title_in(headings.items[nearest]));
    return -1;
}

Roster roster_read(const char *path, const char *title) {
    const Table table = read_table(path);
    const int ours = canvas_column(&table, title);
    const bool is_moodles = column_of(table.headings, "identifier") >= 0;
    const int marks = ours < 0 && is_moodles ? column_of(table.headings, "grade") : ours;
    Roster roster = {.items = scratch(table.below.count * sizeof(Entrant)),
                     .column = ours >= 0 ? cell_at(table.headings, ours) : NULL};
    double points_possible = 0;
    FOR_EACH (row, table.below) {
        const Entrant entrant = entrant_from(&table, row, marks);
        const bool gives_points = column_of(row, "pointspossible") >= 0;
        if (gives_points) points_possible = number_in(cell_at(row, ours));
        bool is_new = *entrant.name && !gives_points && !is_summary(&entrant, row);
        for (size_t i = 0; i < roster.count && *entrant.id; i++)
            is_new &= !equal(roster.items[i].id, entrant.id) ||
                      !equal(roster.items[i].name, entrant.name);
        if (is_new) roster.items[roster.count++] = entrant;
        roster.is_of_teams |=
            *entrant.team && starts_with(cell_under(&table, row, "identifier"), "Participant ");
    }
    if (roster.count == 0) fail(EXIT_USAGE, "%s lists no students", path);
    for (size_t i = 0; i < roster.count && points_possible > 0; i++)
        roster.items[i].full_marks = points_possible;
    return roster;
}
