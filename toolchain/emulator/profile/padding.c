#include "padding.h"

#include <string.h>

enum { MOST_TRIED = 8 };

// An array of one dimension is taken for rows as long as the stride, if that crosses every bank.
static unsigned row_bytes_of(const WorstRequest *worst) {
    const int64_t stride = request_stride(&worst->request);
    return worst->row_bytes ?: stride >= (int64_t)8 * BANK_BYTES ? (unsigned)stride : 0;
}

// 0 if a wide access would then be misaligned.
static unsigned wavefronts_with(const Request *request, unsigned row_bytes, unsigned more_bytes) {
    Request padded = *request;
    if (more_bytes % request->bytes) return 0;
    FOR_EACH_LANE (lane, request->lanes)
        padded.values[lane] += padded.values[lane] / row_bytes * more_bytes;
    return request_wavefronts(&padded);
}

static double kernel_wavefronts_with(const Summary *summary, const char *array, unsigned row_bytes,
                                     unsigned more_bytes) {
    double total = 0;
    FOR_EACH (line, summary->lines) {
        for (Counter kind = SHARED_LOADS; kind <= SHARED_STORES; kind += GLOBAL_STORES) {
            const WorstRequest *worst = &line->worst_requests[kind];
            if (!worst->request.lanes || strcmp(worst->array, array) != 0) continue;
            // nvcc splits a wide access that is no longer aligned.
            const unsigned wavefronts =
                wavefronts_with(&worst->request, row_bytes, more_bytes)
                    ?: request_wavefronts(&worst->request) * worst->request.bytes / BANK_BYTES;
            total += (double)line->counts.of[kind] * wavefronts;
        }
    }
    return total;
}

Padding padding_for(const Summary *summary, const WorstRequest *worst) {
    const unsigned row_bytes = row_bytes_of(worst),
                   size = worst->element.bytes ?: worst->request.bytes;
    Padding best = {row_bytes / size, 0, request_wavefronts(&worst->request)};
    if (!row_bytes) return best;
    double least = kernel_wavefronts_with(summary, worst->array, row_bytes, 0);
    for (unsigned more = 1; more <= MOST_TRIED; more++) {
        const unsigned wavefronts = wavefronts_with(&worst->request, row_bytes, more * size);
        const double total = kernel_wavefronts_with(summary, worst->array, row_bytes, more * size);
        if (!wavefronts || wavefronts >= best.wavefronts || total >= least) continue;
        best = (Padding){best.row_elements, more, wavefronts};
        least = total;
    }
    return best;
}
