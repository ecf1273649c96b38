#include "saving.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../../gpt2/files/folder.h"
#include "common/base/whole_file.h"
#include "plot.h"

static bool has_file(const char *folder, const char *name) {
    const Path path = path_in(folder, name);
    return access(path.text, F_OK) == 0;
}

bool claim_folder(const char *folder) {
    static const char *const ours[] = {"model.safetensors", "config.json", "tokenizer.json",
                                       "loss.svg"};
    const Path state = path_in(folder, STATE_FILE);
    const int held = mkdir(folder, 0777) == 0 || errno == EEXIST
                         ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                         : -1;
    const int error = held < 0 ? errno : whole_file_check(state.text);
    if (error)
        console_fail(EXIT_BAD_USAGE, "cannot save in %s: %s. Name another folder with --save",
                     folder, strerror(error));
    if (flock(held, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        console_fail(EXIT_BAD_USAGE,
                     "another run is saving in %s. Wait for it, or name another folder with --save",
                     folder);
    whole_file_remove_drafts(folder);
    if (has_file(folder, STATE_FILE)) return true;
    for (size_t i = 0; i < sizeof ours / sizeof *ours; i++)
        if (has_file(folder, ours[i]))
            console_fail(EXIT_BAD_USAGE,
                         "%s has a %s that is from no run of train, and would be lost. Name "
                         "another folder with --save",
                         folder, ours[i]);
    return false;
}

static _Noreturn void fail_to_write(const Path *path, int error) {
    console_fail(EXIT_FAILURE,
                 "cannot write %s: %s. What was saved before is unharmed, and the same command "
                 "goes on from it",
                 path->text, strerror(error));
}

static FILE *start_file(const Path *path) {
    FILE *file = whole_file_open(path->text);
    if (!file) fail_to_write(path, errno);
    return file;
}

static void end_file(FILE *file, const Path *path) {
    const int error = whole_file_close(file, ferror(file) ? errno ?: EIO : 0);
    if (error) fail_to_write(path, error);
}

static size_t count_of(SavedTensor tensor) {
    return (size_t)(tensor.rows ?: 1) * (size_t)tensor.columns;
}

// gpt2's checkpoint.c describes the format.
static char *header_for(const SavedTensor *tensors, size_t count, const char *const *notes) {
    json_t *metadata = json_pack("{ss}", "format", "pt"),
           *header = json_pack("{so}", "__metadata__", metadata);
    for (; *notes; notes += 2)
        json_object_set_new(metadata, notes[0], json_string(notes[1]));
    json_int_t start = 0;
    for (const SavedTensor *t = tensors; t < tensors + count; t++) {
        const json_int_t end = start + (json_int_t)(count_of(*t) * sizeof(float));
        json_t *shape =
            t->rows ? json_pack("[ii]", t->rows, t->columns) : json_pack("[i]", t->columns);
        json_object_set_new(
            header, t->name,
            json_pack("{ss so s[II]}", "dtype", "F32", "shape", shape, "data_offsets", start, end));
        start = end;
    }
    char *text = json_dumps(header, JSON_COMPACT);
    json_decref(header);
    return text;
}

void save_tensors(const char *folder, const char *name, const SavedTensor *tensors, size_t count,
                  const char *const *notes) {
    const Path path = path_in(folder, name);
    char *header = header_for(tensors, count, notes);
    const uint64_t header_bytes = (strlen(header) + 7) / 8 * 8; // spaces align the data
    FILE *file = start_file(&path);
    fwrite(&header_bytes, sizeof header_bytes, 1, file);
    fprintf(file, "%-*s", (int)header_bytes, header);
    free(header);
    for (size_t i = 0; i < count && !ferror(file); i++)
        fwrite(tensors[i].values, sizeof(float), count_of(tensors[i]), file);
    end_file(file, &path);
}

void save_config_and_tokenizer(const char *folder, Shape s, const Tokenizer *tokenizer) {
    int end_token = s.vocabulary - 1;
    while (end_token > 0 && !tokenizer_is_end(tokenizer, end_token))
        end_token--;
    json_t *config =
        json_pack("{ss s[s] ss si si si si si si sf si si}", "model_type", "gpt2", "architectures",
                  "GPT2LMHeadModel", "activation_function", "gelu_new", "n_layer", s.layers,
                  "n_head", s.heads, "n_embd", s.width, "n_inner", s.hidden, "vocab_size",
                  s.vocabulary, "n_positions", s.context, "layer_norm_epsilon", (double)s.epsilon,
                  "bos_token_id", end_token, "eos_token_id", end_token);
    Path path = path_in(folder, "config.json");
    FILE *file = start_file(&path);
    json_dumpf(config, file, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    json_decref(config);
    end_file(file, &path);

    path = path_in(folder, "tokenizer.json");
    file = start_file(&path);
    tokenizer_write(tokenizer, file);
    end_file(file, &path);
}

void save_plot(const char *folder, const float *losses, int steps) {
    const Path path = path_in(folder, "loss.svg");
    FILE *file = start_file(&path);
    plot_losses(file, losses, steps);
    end_file(file, &path);
}
