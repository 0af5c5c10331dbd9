/* The input is the start of a connection from a trusted proxy. */
#include "net/proxy_header.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ProxyHeader header, again;
    HeaderStatus status = proxy_header_parse(data, size, &header);
    REQUIRE(status != HEADER_PARTIAL || size < PROXY_HEADER_MAX_BYTES);
    if (status != HEADER_WHOLE)
        return 0;
    char key[64];
    REQUIRE(header.size <= size && header.size <= PROXY_HEADER_MAX_BYTES);
    REQUIRE(!header.source.host[0] || address_limit_key(header.source.host, key, sizeof key));
    for (size_t length = 0; length < header.size; length++)
        REQUIRE(proxy_header_parse(data, length, &again) == HEADER_PARTIAL);
    REQUIRE(proxy_header_parse(data, header.size, &again) == HEADER_WHOLE);
    REQUIRE(again.size == header.size && strcmp(again.source.host, header.source.host) == 0);
    return 0;
}
