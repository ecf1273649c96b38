#include "common/book.h"

int main(void) {
    HANDLE_ERROR(cudaErrorInvalidSymbol);
}
