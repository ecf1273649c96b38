// Reports a CUDA error that the program never looked at. ladder-cc points the program's calls of
// exit, cudaDeviceReset and the calls that read an error at the functions here.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/console.h"
#include "common/book/errors.h"
#include "settings.h"

// The GPU's build has neither.
#pragma weak emu_configure
#pragma weak emu_program_ends

int main_of_the_program(int argc, char **argv, char **environment);

static _Thread_local cudaError_t looked_at;

static void report_unread_error(void) {
    if (emu_program_ends && emu_program_ends()) return;
    cudaError_t error = cudaPeekAtLastError();
    if (error == cudaSuccess && !emu_program_ends)
        error = cudaDeviceSynchronize(); // a kernel may yet fail
    if (error == cudaSuccess || error == looked_at) return;
    looked_at = error;
    console_note("a launch or a CUDA call failed, and the program never read the error: %s (%s)",
                 cudaGetErrorString(error), cudaGetErrorName(error));
    const char *fix = ladder_fix_for(error);
    if (fix) fprintf(stderr, "  %s\n", fix);
    fputs("  To find where, wrap each call in HANDLE_ERROR, and follow each launch with "
          "HANDLE_ERROR(cudaGetLastError()).\n",
          stderr);
}

// Handlers from atexit come too late: by then the runtime has shut down.
_Noreturn void ladder_exit(int status) {
    report_unread_error();
    exit(status);
}

void ladder_prepare(const Start *start) {
    const EmuSettings settings = settings_for(start);
    if (emu_configure && !start->choice->refusal) emu_configure(&settings);
}

int ladder_enter(int argc, char **argv) {
    ladder_exit(main_of_the_program(argc, argv, environ));
}

cudaError_t ladder_device_reset(void) {
    report_unread_error();
    return cudaDeviceReset();
}

cudaError_t ladder_peek_at_last_error(void) {
    return looked_at = cudaPeekAtLastError();
}

const char *ladder_error_string(cudaError_t error) {
    if (error != cudaSuccess) looked_at = error;
    return cudaGetErrorString(error);
}

const char *ladder_error_name(cudaError_t error) {
    if (error != cudaSuccess) looked_at = error;
    return cudaGetErrorName(error);
}
