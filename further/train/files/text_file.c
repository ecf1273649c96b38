#include "text_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "../../gpt2/files/folder.h"
#include "common/base/encoding.h"
#include "common/demo/demo.h"

enum { MOST_BYTES = 1 << 30 };

char *read_text_file(const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s", name);
    FILE *file = open_file(&path);
    struct stat status;
    if (fstat(fileno(file), &status) != 0 || status.st_size > MOST_BYTES)
        refuse_file(&path, "it is over 1 GiB; give a part of it");
    char *bytes = demo_malloc((size_t)status.st_size + 1);
    const size_t length = fread(bytes, 1, (size_t)status.st_size, file);
    if (ferror(file)) refuse_file(&path, "%s", strerror(errno));
    fclose(file);
    bytes[length] = '\0';
    char *text = text_from_bytes(bytes, length, AS_WINDOWS_1252);
    free(bytes);
    if (!text) refuse_file(&path, "it is not plain text; save it as .txt");
    if (!*text) refuse_file(&path, "it is empty");
    return text;
}
