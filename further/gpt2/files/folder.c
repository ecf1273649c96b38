#include "folder.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

Path path_in(const char *folder, const char *name) {
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= (int)sizeof path.text)
        console_fail(EXIT_BAD_USAGE, "the name of the model's folder is too long");
    return path;
}

void refuse_file(const Path *path, const char *format, ...) {
    char problem[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    console_fail(EXIT_BAD_USAGE, "cannot use %s: %s", path->text, problem);
}

FILE *open_file(const Path *path) {
    struct stat status;
    if (stat(path->text, &status) == 0 && !S_ISREG(status.st_mode))
        refuse_file(path, "it is not a plain file");
    FILE *file = fopen(path->text, "rb");
    if (!file) refuse_file(path, "%s", strerror(errno));
    return file;
}

json_t *read_json_object(const Path *path) {
    json_error_t error;
    FILE *file = open_file(path);
    json_t *object = json_loadf(file, 0, &error);
    fclose(file);
    if (!object)
        refuse_file(path, "it is cut short or damaged (line %d: %s); delete it and fetch it again",
                    error.line, error.text);
    if (!json_is_object(object)) refuse_file(path, "it is not a JSON object");
    return object;
}
