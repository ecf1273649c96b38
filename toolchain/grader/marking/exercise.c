#include "exercise.h"

#include "assignment.h"

Task *exercise_task(const Exercise *exercise) {
    Task *task = scratch(sizeof *task);
    const Lesson *lesson = exercise->lesson;
    task->exercise = exercise;
    task->name = task->title = exercise->name;
    task->folder = format("%s/%s", course_with(lesson), lesson->folder);
    task->answer = exercise->file;
    task->ladder = lesson_source(lesson);
    task->groups[task->group_count++] = (Group){.name = "", .points = 1};

    Goal *required = &task->required;
    if (exercise->trial) required->trials[required->trial_count++].line = exercise->trial;
    for (size_t i = 0; i < exercise->needs.count && i < MAX_NEEDS; i++)
        required->needs[required->need_count++] =
            need_read(format("%s/exercises.ini", lesson->folder), exercise->needs.items[i]);
    return task;
}
