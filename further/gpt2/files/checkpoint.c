// A safetensors file is the length of its header in 8 bytes, the header in JSON, and the data:
//
//     {"wte.weight": {"dtype": "F32", "shape": [50257, 768], "data_offsets": [0, 154389504]}, ...}
#include "checkpoint.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "common/demo/compare.h"
#include "common/demo/demo.h"
#include "folder.h"

struct Checkpoint {
    Shape shape;
    Path path;
    json_t *header;
    char *file;
    size_t file_bytes, data_start;
};

// ---- config.json

static int size_in(const json_t *config, const Path *path, const char *name, int most) {
    const json_int_t size = json_integer_value(json_object_get(config, name));
    if (size < 1 || size > most)
        refuse_file(path, "a GPT-2 has \"%s\", which must be from 1 to %d here", name, most);
    return (int)size;
}

// Some settings would make it another model than the one that the kernels compute.
static void refuse_variants(const json_t *config, const Path *path) {
    json_t *usual =
        json_pack("{ss ss sb sb sb}", "model_type", "gpt2", "activation_function", "gelu_new",
                  "scale_attn_weights", true, "scale_attn_by_inverse_layer_idx", false,
                  "tie_word_embeddings", true);
    const char *name;
    const json_t *value;
    json_object_foreach(usual, name, value) {
        const json_t *given = json_object_get(config, name);
        if (given && !json_equal(given, value))
            refuse_file(path, "its \"%s\" is not the published GPT-2's", name);
    }
    json_decref(usual);
}

static Shape read_config(const char *folder) {
    const Path path = path_in(folder, "config.json");
    json_t *config = read_json_object(&path);
    refuse_variants(config, &path);
    const json_t *epsilon = json_object_get(config, "layer_norm_epsilon");
    Shape s = {.layers = size_in(config, &path, "n_layer", 1000),
               .heads = size_in(config, &path, "n_head", MOST_WIDTH),
               .width = size_in(config, &path, "n_embd", MOST_WIDTH),
               .vocabulary = size_in(config, &path, "vocab_size", 1 << 20),
               .context = size_in(config, &path, "n_positions", LONGEST_CONTEXT),
               .epsilon = json_is_number(epsilon) ? (float)json_number_value(epsilon) : 1e-5f};
    s.hidden = json_is_integer(json_object_get(config, "n_inner"))
                   ? size_in(config, &path, "n_inner", MOST_HIDDEN)
                   : 4 * s.width;
    json_decref(config);
    if (s.width % (8 * s.heads) != 0 || s.width / s.heads > WIDEST_HEAD || s.hidden % 8 != 0)
        refuse_file(&path, "the kernels need sizes in multiples of 8, and heads up to %d wide",
                    WIDEST_HEAD);
    return s;
}

// ---- model.safetensors

static size_t number_at(const json_t *tensor, const char *list, size_t index) {
    return (size_t)json_integer_value(json_array_get(json_object_get(tensor, list), index));
}

static void map_file(Checkpoint *c) {
    FILE *file = open_file(&c->path);
    struct stat status;
    uint64_t header_bytes = 0;
    if (fstat(fileno(file), &status) != 0 || fread(&header_bytes, 8, 1, file) != 1 ||
        header_bytes > (uint64_t)status.st_size - 8)
        refuse_file(&c->path,
                    "it is cut short, or is no safetensors file; delete it and fetch it again");
    c->file_bytes = (size_t)status.st_size;
    c->data_start = 8 + header_bytes;
    c->file = mmap(NULL, c->file_bytes, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    if (c->file == MAP_FAILED) refuse_file(&c->path, "%s", strerror(errno));
    fclose(file);
}

Checkpoint *checkpoint_open_file(const char *folder, const char *file_name) {
    Checkpoint *c = demo_malloc(sizeof *c);
    *c = (Checkpoint){.path = path_in(folder, file_name)};
    map_file(c);
    json_error_t error;
    c->header = json_loadb(c->file + 8, c->data_start - 8, 0, &error);
    if (!c->header) refuse_file(&c->path, "its header is damaged: %s", error.text);

    const char *name;
    const json_t *tensor;
    json_object_foreach(c->header, name, tensor) {
        if (number_at(tensor, "data_offsets", 1) > c->file_bytes - c->data_start)
            refuse_file(
                &c->path,
                "it is cut short at %zu bytes, before the end of %s; delete it and fetch it again",
                c->file_bytes, name);
    }
    return c;
}

Checkpoint *checkpoint_open(const char *folder) {
    const Shape shape = read_config(folder);
    Checkpoint *c = checkpoint_open_file(folder, "model.safetensors");
    c->shape = shape;
    return c;
}

void checkpoint_close(Checkpoint *c) {
    json_decref(c->header);
    munmap(c->file, c->file_bytes);
    free(c);
}

Shape checkpoint_shape(const Checkpoint *c) {
    return c->shape;
}

const char *checkpoint_note(const Checkpoint *c, const char *name) {
    return json_string_value(json_object_get(json_object_get(c->header, "__metadata__"), name))
               ?: "";
}

static const json_t *find_tensor(const Checkpoint *c, const char *name) {
    char saved_again[128]; // as the transformers package names it
    snprintf(saved_again, sizeof saved_again, "transformer.%s", name);
    const json_t *tensor = json_object_get(c->header, name);
    if (!tensor) tensor = json_object_get(c->header, saved_again);
    if (!tensor) refuse_file(&c->path, "it has no tensor %s", name);
    return tensor;
}

static ElementType type_of(const Checkpoint *c, const json_t *tensor, const char *name) {
    const char *type = json_string_value(json_object_get(tensor, "dtype"));
    if (type && strcmp(type, "F32") == 0) return ELEMENT_FLOAT;
    if (type && strcmp(type, "F16") == 0) return ELEMENT_HALF;
    if (type && strcmp(type, "BF16") == 0) return ELEMENT_BFLOAT16;
    refuse_file(&c->path, "%s is not F32, F16 or BF16", name);
}

void checkpoint_read(const Checkpoint *c, const char *name, int rows, int columns, float *values) {
    const json_t *tensor = find_tensor(c, name);
    const ElementType type = type_of(c, tensor, name);
    const size_t bytes = element_bytes(type), count = (size_t)(rows ?: 1) * (size_t)columns;
    const size_t start = number_at(tensor, "data_offsets", 0),
                 end = number_at(tensor, "data_offsets", 1), first_side = (size_t)(rows ?: columns);
    if (number_at(tensor, "shape", 0) != first_side || start > end || end - start != count * bytes)
        refuse_file(&c->path, "%s is not the %zu x %zu that config.json calls for", name,
                    first_side, count / first_side);

    for (size_t i = 0; i < count; i++) {
        float aligned; // as the file's data need not be
        memcpy(&aligned, c->file + c->data_start + start + i * bytes, bytes);
        values[i] = (float)element_value(type, &aligned);
    }
}
