#include "roster.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "../files/files.h"
#include "export.h"
#include "spreadsheet.h"

// Headings, as key_of spells them, with the likeliest first.
static const char IDS[] =
    "githubusername identifier id userid canvasid studentid idnumber studentnumber sisuserid "
    "username sisloginid login loginid email emailaddress";
static const char NAMES[] = "student fullname name studentname sortablename";
static const char FIRST_NAMES[] = "firstname givenname first",
                  LAST_NAMES[] = "lastname surname familyname last";

typedef struct Entrant {
    const Row *row;
    const char *name, *id, *ending; // the last is "-ID"
    List ids, names;                // as keys
    bool is_matched;
} Entrant;

typedef struct Roster {
    const char *path;
    const Row *headings; // null for a bare list
    Entrant *entrants;
    size_t count;
    double points; // Canvas's "Points Possible", in our column
} Roster;

// Only letters and digits, in lower case. A spreadsheet may have made 04101 into 4,101.00.
static const char *key_of(const char *text) {
    if (starts_with(text, "Participant ")) text += strlen("Participant ");
    const bool has_decimals = fnmatch("+([0-9,. ])[.,]0?(0)", text, FNM_EXTMATCH) == 0;
    const char *end = text + strlen(text);
    while (has_decimals && !strchr(".,", *--end)) {
    }
    Text key = {0};
    text_add_string(&key, "");
    for (; text < end; text++)
        if ((isalnum((unsigned char)*text) || (unsigned char)*text >= 0x80) &&
            (key.length || *text != '0'))
            text_add(&key, &(char){(char)tolower((unsigned char)*text)}, 1);
    return key.bytes;
}

// -1 if there is none.
static int column_of(const Row *headings, const char *keys) {
    List wanted = {0};
    list_add_words(&wanted, keys, " ");
    for (size_t i = 0; headings && i < wanted.count; i++)
        for (size_t column = 0; column < headings->cells.count; column++)
            if (equal(key_of(headings->cells.items[column]), wanted.items[i])) return (int)column;
    return -1;
}

static const char *cell_under(const Roster *roster, const Row *row, const char *keys) {
    return cell_at(row, column_of(roster->headings, keys));
}

static bool is_likelier(const Row *headings, const Row *other) {
    return !other || headings->line < other->line ||
           (headings->line == other->line && headings->cells.count > other->cells.count);
}

// The headings may come after a title. With none, each line is a name or an id.
static Sheet read_sheet(Roster *roster) {
    const char *text = spreadsheet_text(roster->path),
               *known = format("%s %s %s", IDS, NAMES, LAST_NAMES);
    Sheet below = {0};
    for (const char *separator = ",;\t"; *separator; separator++) {
        const Sheet sheet = spreadsheet_parse(text, *separator);
        size_t i = 0;
        while (i < sheet.count && column_of(&sheet.rows[i], known) < 0)
            i++;
        if (i == sheet.count || !is_likelier(&sheet.rows[i], roster->headings)) continue;
        roster->headings = &sheet.rows[i];
        below = (Sheet){sheet.rows + i + 1, sheet.count - i - 1, 0};
    }
    if (roster->headings) return below;
    const Sheet list = spreadsheet_parse(text, ',');
    for (size_t i = 0; i < list.count; i++)
        if (list.rows[i].cells.count > 1 || strpbrk(cell_at(&list.rows[i], 0), ";\t"))
            fail(EXIT_USAGE, "%s has no heading that is known. Call one column Name, and one ID.",
                 roster->path);
    return list;
}

static void add_key(List *keys, const char *text) {
    if (*key_of(text)) LIST_ADD(keys, key_of(text));
}

// Without what Moodle or a spreadsheet has added to a number.
static const char *id_in(const Roster *roster, const Row *row) {
    const char *id = cell_under(roster, row, IDS);
    if (fnmatch("[0-9]?([.,]+([0-9]))[eE]+([-+0-9])", id, FNM_EXTMATCH) == 0)
        fail(EXIT_USAGE,
             "%s:%d: the spreadsheet has rounded the id %s. Format that column as text, and save "
             "it again.",
             roster->path, row->line, id);
    const bool is_formatted = fnmatch("+([0-9])+([,. ]+([0-9]))", id, FNM_EXTMATCH) == 0;
    return is_formatted || starts_with(id, "Participant ") ? key_of(id) : id;
}

static Entrant entrant_from(const Roster *roster, const Row *row) {
    const char *first = cell_under(roster, row, FIRST_NAMES),
               *last = cell_under(roster, row, LAST_NAMES);
    Entrant entrant = {
        .row = row, .name = cell_under(roster, row, NAMES), .id = id_in(roster, row)};
    if (!roster->headings) {
        entrant.name = cell_at(row, 0);
        add_key(&entrant.ids, entrant.name);
    }
    if (!*entrant.name && *last) entrant.name = format("%s%s%s", first, *first ? " " : "", last);
    if (!*entrant.name) entrant.name = cell_under(roster, row, "identifier");
    if (!*entrant.name) entrant.name = entrant.id;

    List headings = {0};
    list_add_words(&headings, IDS, " ");
    for (size_t i = 0; i < headings.count; i++)
        add_key(&entrant.ids, cell_under(roster, row, headings.items[i]));
    // A name is written either way round.
    const char *comma = strchr(entrant.name, ','), *space = strrchr(entrant.name, ' '),
               *cut = comma ?: space;
    add_key(&entrant.names, entrant.name);
    add_key(&entrant.names, format("%s%s", last, first));
    if (cut)
        add_key(&entrant.names, format("%s%.*s", cut, (int)(cut - entrant.name), entrant.name));
    entrant.ending = format("-%s", entrant.id);
    return entrant;
}

// Canvas heads a column "Title (123)".
static int gradebook_column(const Roster *roster, const Marking *marking) {
    const char *title = marking->tasks[0]->title;
    for (size_t i = 0;
         roster->headings && marking->task_count == 1 && i < roster->headings->cells.count; i++)
        if (starts_with(roster->headings->cells.items[i], format("%s (", title))) return (int)i;
    return -1;
}

static double number_in(const char *cell) {
    char *number = format("%s", cell), *comma = strchr(number, ',');
    if (comma) *comma = '.';
    return strtod(number, NULL);
}

static Roster roster_read(const char *path, Marking *marking) {
    Roster roster = {.path = path};
    const Sheet sheet = read_sheet(&roster);
    const int ours = gradebook_column(&roster, marking);
    if (ours >= 0) marking->gradebook_column = cell_at(roster.headings, ours);
    roster.entrants = scratch(sheet.count * sizeof(Entrant));
    for (const Row *row = sheet.rows; row < sheet.rows + sheet.count; row++) {
        const Entrant entrant = entrant_from(&roster, row);
        bool is_new = *entrant.name && column_of(row, "pointspossible") < 0;
        if (*entrant.name && !is_new) roster.points = number_in(cell_at(row, ours));
        for (size_t i = 0; i < roster.count && *entrant.id; i++)
            is_new &= !equal(roster.entrants[i].id, entrant.id) ||
                      !equal(roster.entrants[i].name, entrant.name);
        if (is_new) roster.entrants[roster.count++] = entrant;
    }
    if (roster.count == 0) fail(EXIT_USAGE, "%s lists no students", path);
    return roster;
}

// ---- Matching, by the surest sign first

typedef enum Sign { BY_MAIN_ID, BY_ANY_ID, BY_NAME, BY_ENDING, SIGNS } Sign;

// What to look for. A repository's name ends in its owner's.
static const char *key_for(const Student *student, Sign sign) {
    char *name = format("%s", student->name), *ending = strcasestr(name, ".tar");
    if (!ending) ending = strcasestr(name, ".cu.");
    if (!ending) ending = strrchr(name, '.');
    if (ending && (is_archive(name) || has_ending(name, ".cu .cuh .txt"))) *ending = '\0';
    return sign == BY_ENDING ? name : key_of(*student->id && sign != BY_NAME ? student->id : name);
}

static bool fits(const Entrant *entrant, const char *key, Sign sign) {
    if (sign == BY_ENDING) return *entrant->id && ends_with(key, entrant->ending);
    if (sign == BY_MAIN_ID) return entrant->ids.count && equal(entrant->ids.items[0], key);
    return list_has(sign == BY_NAME ? &entrant->names : &entrant->ids, key);
}

// Null unless just one fits. Two students may have the same name.
static Entrant *only_fit(const Roster *roster, const Student *student, Sign sign) {
    const char *key = key_for(student, sign);
    Entrant *found = NULL;
    for (Entrant *entrant = roster->entrants; entrant < roster->entrants + roster->count;
         entrant++) {
        if (entrant->is_matched || !fits(entrant, key, sign)) continue;
        if (found) return NULL;
        found = entrant;
    }
    return found;
}

static void join(const Roster *roster, Entrant *entrant, Student *student) {
    const char *status = cell_under(roster, entrant->row, "status");
    entrant->is_matched = true;
    student->is_off_roster = false;
    if (*student->id && !ends_with(student->name, student->id) &&
        !equal(entrant->name, entrant->id))
        student->name = entrant->name;
    if (!*student->id) student->id = entrant->id;
    student->is_late |= starts_with(status, "Submitted") && strstr(status, " late");
    student->gradebook_points =
        roster->points ?: number_in(cell_under(roster, entrant->row, "maximumgrade"));
    student->last_graded = cell_under(roster, entrant->row, "lastmodifiedgrade");
}

void roster_apply(Marking *marking, const char *path) {
    const Roster roster = roster_read(path, marking);
    for (size_t i = 0; i < marking->student_count; i++)
        marking->students[i].is_off_roster = true;
    for (Sign sign = 0; sign < SIGNS; sign++) {
        for (size_t i = 0; i < marking->student_count; i++) {
            Student *student = &marking->students[i];
            Entrant *entrant = student->is_off_roster ? only_fit(&roster, student, sign) : NULL;
            if (entrant) join(&roster, entrant, student);
        }
    }
    for (Entrant *entrant = roster.entrants; entrant < roster.entrants + roster.count; entrant++)
        if (!entrant->is_matched)
            join(&roster, entrant, class_add_student(marking, entrant->name, entrant->id, ""));
}
