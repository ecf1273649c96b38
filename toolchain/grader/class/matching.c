#include "matching.h"

#include <string.h>

#include "export.h"
#include "keys.h"
#include "toolchain/support/files.h"

// The surest comes first.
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
    if (sign == BY_ENDING) return *entrant->id && ends_with(key, format("-%s", entrant->id));
    if (sign == BY_MAIN_ID) return entrant->ids.count && equal(entrant->ids.items[0], key);
    return list_has(sign == BY_NAME ? &entrant->names : &entrant->ids, key);
}

// Null unless just one fits. Two students may have the same name. Among teams, a folder's number
// is a student's only if it has their name too.
static Entrant *only_fit(const Roster *roster, const Student *student, Sign sign) {
    const char *key = key_for(student, sign);
    Entrant *found = NULL;
    FOR_EACH (entrant, *roster) {
        if (entrant->is_matched || !fits(entrant, key, sign)) continue;
        if (roster->is_of_teams && *student->id &&
            !ends_with(key_of(student->name), key_of(entrant->name)))
            continue;
        if (found) return NULL;
        found = entrant;
    }
    return found;
}

static void join(Entrant *entrant, Student *student) {
    entrant->is_matched = true;
    student->is_off_roster = false;
    if (*student->id && !ends_with(student->name, student->id) &&
        !equal(entrant->name, entrant->id))
        student->name = entrant->name;
    if (!*student->id) student->id = entrant->id;
    student->is_late |= entrant->is_late;
    student->gradebook = (Gradebook){entrant->mark, entrant->last_graded, entrant->full_marks};
}

// The roster's name for the team that handed this in, or null. Moodle takes signs out of a
// folder's name, so "A-1" and "A1" can be told apart only if one is spelt the same.
static const char *team_of(const Roster *roster, const Student *folder) {
    const bool is_repository = *folder->id && ends_with(folder->name, format("-%s", folder->id));
    const char *key = key_for(folder, is_repository ? BY_MAIN_ID : BY_NAME), *team = NULL;
    bool is_unsure = !roster->is_of_teams &&
                     (only_fit(roster, folder, BY_ANY_ID) || only_fit(roster, folder, BY_NAME));
    if (is_unsure || !*key) return NULL;
    FOR_EACH (entrant, *roster) {
        if (entrant->is_matched || !equal(key_of(entrant->team), key)) continue;
        if (equal(entrant->team, folder->name)) return entrant->team;
        is_unsure |= team && !equal(team, entrant->team);
        team = entrant->team;
    }
    return is_unsure ? NULL : team;
}

static void replace_teams(Marking *marking, const Roster *roster) {
    for (size_t i = 0; i < marking->students.count && marking->students.items[i].is_off_roster;) {
        const Student folder = marking->students.items[i];
        const char *team = team_of(roster, &folder);
        if (!team) {
            i++;
            continue;
        }
        memmove(&marking->students.items[i], &marking->students.items[i + 1],
                (--marking->students.count - i) * sizeof folder);
        FOR_EACH (entrant, *roster) {
            if (!equal(entrant->team, team)) continue;
            Student *member = class_add_student(marking, entrant->name, entrant->id, folder.place);
            member->files = folder.files;
            member->is_late = folder.is_late;
            join(entrant, member);
        }
    }
}

void match_roster(Marking *marking, const Roster *roster) {
    marking->gradebook_column = roster->column;
    marking->is_of_teams = roster->is_of_teams;
    FOR_EACH (student, marking->students)
        student->is_off_roster = true;
    replace_teams(marking, roster);
    for (Sign sign = 0; sign < SIGNS; sign++) {
        FOR_EACH (student, marking->students) {
            Entrant *entrant = student->is_off_roster ? only_fit(roster, student, sign) : NULL;
            if (entrant) join(entrant, student);
        }
    }
    FOR_EACH (entrant, *roster)
        if (!entrant->is_matched)
            join(entrant, class_add_student(marking, entrant->name, entrant->id, ""));
}
