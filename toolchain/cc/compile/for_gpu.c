#include "for_gpu.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "toolchain/support/process.h"

static List nvcc_command(const Program *program) {
    const Request *request = &program->request;
    List command =
        LIST(program->toolkit.nvcc, request->optimisation, "-Wno-deprecated-gpu-targets");
    list_add_list(&command, &program->toolkit.gencode_flags);
    list_add_list(&command, &request->nvcc_flags);
    if (request->debug) LIST_ADD(&command, "-g");
    if (request->strict) LIST_ADD(&command, "-Werror=all-warnings");
    if (list_has(&request->host_flags, "-w")) LIST_ADD(&command, "-w");

    List host_flags = LIST("-fPIE", "-fno-gnu-unique", "-ffp-contract=off");
    list_add_list(&host_flags, &request->host_flags);
    list_add_list(&host_flags, &program->stage.beside_flags);
    FOR_EACH_STRING (flag, host_flags)
        LIST_ADD(&command, format("-Xcompiler=%s", flag));
    return command;
}

bool compile_for_gpu(const Program *program, const char *source, const char *object) {
    List command = nvcc_command(program);
    list_add_list(&command, &program->stage.flags);
    if (!ends_with(source, ".c")) {
        LIST_ADD(&command, format("-std=%s", program->request.standard));
        if (program->needs.cuda_12_names)
            LIST_ADD(&command, "-include", "common/book/cuda12_names.h");
    }
    LIST_ADD(&command, "--threads=0", "--resource-usage",
             program->request.relocatable ? "-dc" : "-c", source, "-o", object);
    return process_run(&command);
}

const char *gpu_compiler_complaint(const Program *program) {
    const char *source = workspace_file("empty.cu"), *log = workspace_file("empty.log");
    List command = LIST(program->toolkit.nvcc, "-ptx", source, "-o", workspace_file("empty.ptx"));
    list_add_list(&command, &program->request.nvcc_flags);
    write_file(source, "__global__ void empty() {}\n");
    const pid_t child = process_fork(log);
    if (child == 0) _exit(process_run(&command) ? EXIT_SUCCESS : EXIT_NOT_BUILT);
    // A bad option is the user's to mend, and nvcc calls that fatal.
    if (process_succeeded(child) || strstr(contents_of(log), "nvcc fatal")) return NULL;
    return first_error_in(contents_of(log));
}

bool gpu_link_device_code(const Program *program, List *objects) {
    List command = nvcc_command(program);
    list_add_list(&command, objects);
    LIST_ADD(objects, workspace_file("device-link.o"));
    LIST_ADD(&command, "-dlink", "-o", workspace_file("device-link.o"));
    return process_run(&command);
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool is_about_resources(const char *line) {
    return starts_with(line, "ptxas info") ||
           (starts_with(line, "    ") && strstr(line, " bytes stack frame") &&
            strstr(line, " bytes stack frame") < next_line(line));
}

// nvcc says everything again for each architecture, so its log is cut where it starts over.
const char *gpu_messages(const Request *request, const char *log) {
    Text kept = text_from("");
    for (const char *line = log; *line; line = next_line(line))
        if (request->shows_resources || !is_about_resources(line))
            text_add(&kept, line, (size_t)(next_line(line) - line));
    const char *again =
        strstr(kept.bytes, format("\n%.*s\n", (int)strcspn(kept.bytes, "\n"), kept.bytes));
    return again && !process_verbose && !request->shows_resources
               ? format("%.*s\n", (int)(again - kept.bytes), kept.bytes)
               : kept.bytes;
}

// An H100's counts come first, if there are any, since the profile takes the first that it finds.
const char *gpu_registers(const char *log) {
    static const char entry[] = "Compiling entry function '";
    Text hopper = text_from("");
    Text others = text_from("");
    for (const char *at = log; (at = strstr(at, entry));) {
        at += strlen(entry);
        const int length = (int)strcspn(at, "'");
        const char *used = strstr(at, ": Used "), *symbol = format("%.*s ", length, at);
        Text *list = starts_with(at + length, "' for 'sm_90") ? &hopper : &others;
        if (used && !strstr(list->bytes, symbol))
            TEXT_PRINT(list, "%s%ld\n", symbol, strtol(used + strlen(": Used "), NULL, 10));
    }
    return *hopper.bytes ? hopper.bytes : others.bytes;
}
