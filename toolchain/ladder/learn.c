// ladder learn: leads through the exercises, and checks the current one at every save.
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "commands.h"
#include "progress.h"
#include "screens.h"
#include "toolchain/support/files.h"
#include "toolchain/support/process.h"

enum { POLL_MS = 40, MOST_VERDICT_LINES = 18, CTRL_D = 4 };

typedef struct Session {
    const Exercise *exercise; // null once all are done
    const Exercise *just_passed;
    bool was_done; // when it was chosen. Such a one is not left until it has been saved
    List watched;
    uint64_t checked_age, latest_age;
    Check check;
} Session;

static struct termios usual_terminal;
static volatile sig_atomic_t stopped_by;

static void stop(int number) {
    stopped_by = number;
}

static void restore_terminal(void) {
    tcsetattr(STDIN_FILENO, TCSANOW, &usual_terminal);
}

static void take_keys_one_by_one(void) {
    struct termios terminal = usual_terminal;
    terminal.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    terminal.c_cc[VMIN] = 1;
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal);
}

// Times are looked at, because some editors save by renaming, and a shared folder sends no events.
static uint64_t age_of(const List *paths) {
    uint64_t hash = 1;
    FOR_EACH_STRING (path, *paths)
        hash = hash_age(hash, path);
    return hash;
}

static const char *drawing_of(const Session *session) {
    if (session->check.grader) return NULL;
    const char *path = format("%s/%s.html", cache_folder("drawings"), session->exercise->name);
    return strstr(session->check.verdict, path) ? path : NULL;
}

// A compiler may say enough to push the task off the screen.
static void print_start_of(const char *verdict) {
    const char *end = verdict;
    for (int line = 0; line < MOST_VERDICT_LINES && strchr(end, '\n'); line++)
        end = strchr(end, '\n') + 1;
    const char *advice = strstr(end, "\n\n");
    printf("%.*s%s", (int)(end - verdict), verdict, advice ? format("  ...%s", advice) : end);
}

static void show(const Session *session, const char *progress) {
    take_keys_one_by_one(); // again, in case of Ctrl-Z
    printf("\033[H\033[2J%s", progress);
    if (session->just_passed) printf("%s has passed. Well done.\n", session->just_passed->name);
    print_exercise(session->exercise);
    print_start_of(session->check.grader ? "checking...\n" : session->check.verdict);
    for (size_t i = 0; i < hints_shown(session->exercise); i++)
        putchar('\n'), print_hint(session->exercise, i);
    printf("\nSave the file to check it.  h hint  %sn next  b back  q quit\n",
           drawing_of(session) ? "o open the drawing  " : "");
    fflush(stdout);
}

static void start_again(Session *session) {
    check_stop(&session->check);
    session->checked_age = session->latest_age = age_of(&session->watched);
    session->check = check_start(session->exercise);
}

static void go_to(Session *session, const Exercise *exercise, const Exercise *just_passed) {
    check_stop(&session->check);
    *session = (Session){.exercise = exercise, .just_passed = just_passed};
    announce_current(exercise);
    if (!exercise) return;
    session->was_done = is_done(exercise);
    const char *folder = path_in_course(exercise->lesson->folder);
    List names = {0};
    list_add_tree(&names, directory_of(folder), basename(folder));
    LIST_ADD(&session->watched, path_in_course(exercise->file));
    FOR_EACH_STRING (name, names)
        if (has_ending(name, ".cu .cuh .h"))
            LIST_ADD(&session->watched, format("%s/%s", directory_of(folder), name));
    start_again(session);
}

static void open_in_browser(const char *path) {
    const List command = LIST("xdg-open", path);
    if (find_program("xdg-open") && process_fork("/dev/null") == 0) _exit(!process_run(&command));
}

static void take_key(Session *session, char key) {
    const Exercise *first = all_exercises(), *exercise = session->exercise;
    if (key == 'n') go_to(session, exercise[1].name ? exercise + 1 : first, NULL);
    if (key == 'b') go_to(session, exercise > first ? exercise - 1 : first, NULL);
    if (key == 'h') show_one_more_hint(exercise);
    if (key == 'o' && drawing_of(session)) open_in_browser(drawing_of(session));
}

// A save may take an editor several steps, so the files must have been still for a moment.
static bool has_been_saved(Session *session) {
    const uint64_t before = session->latest_age;
    session->latest_age = age_of(&session->watched);
    return session->latest_age != session->checked_age && session->latest_age == before;
}

// Returns whether there is news to show.
static bool take_a_turn(Session *session) {
    char key = 0;
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, POLL_MS) > 0) {
        if (read(STDIN_FILENO, &key, 1) != 1 || key == 'q' || key == CTRL_D) stopped_by = -1;
        take_key(session, key);
        return true;
    }
    if (has_been_saved(session)) {
        session->just_passed = NULL;
        session->was_done = false;
        start_again(session);
        return true;
    }
    if (!session->check.grader || !check_has_ended(&session->check, false)) return false;
    if (session->latest_age != session->checked_age) return false;
    if (session->check.status == 0 && !session->was_done)
        go_to(session, first_to_do(session->exercise), session->exercise);
    return true;
}

static int watch(const Exercise *exercise) {
    Session session = {0};
    const char *progress = progress_bar();
    tcgetattr(STDIN_FILENO, &usual_terminal);
    atexit(restore_terminal);
    const struct sigaction stopping = {.sa_handler = stop};
    sigaction(SIGINT, &stopping, NULL);
    sigaction(SIGTERM, &stopping, NULL);
    sigaction(SIGHUP, &stopping, NULL);
    go_to(&session, exercise, NULL);
    for (bool has_news = true; session.exercise && !stopped_by; has_news = take_a_turn(&session)) {
        // While the grader is at work on a new text, counting would have to wait for it.
        if (has_news && (!session.check.grader || session.just_passed)) progress = progress_bar();
        if (has_news) show(&session, progress);
    }
    check_stop(&session.check);
    announce_current(NULL);
    if (!stopped_by) printf("\n%sEvery exercise is done. Well done!\n", progress_bar());
    return stopped_by > 0 ? 128 + stopped_by : EXIT_SUCCESS;
}

static int check_once(const Exercise *exercise) {
    const Check check = check_now(exercise);
    fputs(progress_bar(), stdout);
    print_exercise(exercise);
    fputs(check.verdict, stdout);
    if (check.status) printf("For a hint:      %s hint %s\n", typed_command(), exercise->name);
    return check.status;
}

static int learn(const List *words) {
    const bool lists = list_has(words, "--list"), as_json = list_has(words, "--json");
    if (lists ? words->count != 1u + as_json : words->count > 1 || as_json)
        refuse_with_help(&learn_command);
    require_course();
    const Exercise *exercise = words->count && !lists ? exercise_asked_for(words->items[0])
                               : lists                ? current_exercise()
                                                      : first_to_do(all_exercises());
    if (lists) return (as_json ? print_list_as_json : print_list)(exercise), EXIT_SUCCESS;
    if (!exercise) return printf("%sEvery exercise is done.\n", progress_bar()) < 0;
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) ? watch(exercise) : check_once(exercise);
}

const Command learn_command = {
    "learn", "[EXERCISE | --list [--json]]", "shows the next exercise, and checks it at every save",
    "  --list  what is done, what is current and what is to come\n"
    "  --json  the same, for a program\n\n"
    "Keys: h for a hint, n and b for the next and the one before, o to open the drawing, q to "
    "quit.\n"
    "Progress follows from your files, so nothing is lost when it stops.\n"
    "With no terminal it checks once, and exits with 1 if the exercise that it shows has not "
    "passed.\n",
    learn};
