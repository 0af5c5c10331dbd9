/* The input is a stream from a client. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/wire.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_stream(data, size, TO_SERVER, REQUEST_MAX_BYTES);
    return 0;
}
