#include "net/proxy_header.h"

#include <string.h>
#include <uv.h>

#include "base/text.h"

static const char V1_START[] = "PROXY ", V2_START[] = "\r\n\r\n\0\r\nQUIT\n";

enum { V1_MAX_BYTES = 107, V2_FIXED_BYTES = 16 };
enum { V2_LOCAL = 0x20, V2_PROXY = 0x21, V2_TCP4 = 0x11, V2_TCP6 = 0x21 };

static bool is_port(const char *text) {
    uint32_t port;
    return text && text_to_number(text, &port) && port <= UINT16_MAX;
}

/* The line is "TCP4 SOURCE DESTINATION PORT PORT", the same with TCP6, or starts with UNKNOWN. */
static bool read_v1_line(char *line, Address *source) {
    const char *kind = strsep(&line, " ");
    if (strcmp(kind, "UNKNOWN") == 0)
        return true;
    int family = strcmp(kind, "TCP4") == 0 ? AF_INET : AF_INET6;
    const char *from = strsep(&line, " "), *to = strsep(&line, " "), *port = strsep(&line, " ");
    struct in6_addr ip;
    return (family == AF_INET || strcmp(kind, "TCP6") == 0) && is_port(port) && is_port(line) &&
           uv_inet_pton(family, to, &ip) == 0 && uv_inet_pton(family, from, &ip) == 0 &&
           uv_inet_ntop(family, &ip, source->host, sizeof source->host) == 0;
}

static HeaderStatus parse_v1(const uint8_t *bytes, size_t length, ProxyHeader *header) {
    const uint8_t *end = memchr(bytes, '\n', earliest(length, V1_MAX_BYTES));
    if (!end)
        return length < V1_MAX_BYTES ? HEADER_PARTIAL : HEADER_BAD;
    char line[V1_MAX_BYTES] = "";
    *header = (ProxyHeader){(size_t)(end - bytes) + 1};
    memcpy(line, bytes, header->size - 2);
    return end[-1] == '\r' && strlen(line) == header->size - 2 &&
                   read_v1_line(line + strlen(V1_START), &header->source)
               ? HEADER_WHOLE
               : HEADER_BAD;
}

static HeaderStatus parse_v2(const uint8_t *bytes, size_t length, ProxyHeader *header) {
    if (length < V2_FIXED_BYTES)
        return HEADER_PARTIAL;
    uint8_t command = bytes[12], kind = bytes[13];
    size_t size = V2_FIXED_BYTES + (size_t)(bytes[14] << 8 | bytes[15]);
    bool names_caller = command == V2_PROXY && (kind == V2_TCP4 || kind == V2_TCP6);
    size_t address_bytes = kind == V2_TCP4 ? 2 * 4 + 4 : 2 * 16 + 4;
    if ((command != V2_LOCAL && command != V2_PROXY) || size > PROXY_HEADER_MAX_BYTES ||
        (names_caller && size < V2_FIXED_BYTES + address_bytes))
        return HEADER_BAD;
    if (length < size)
        return HEADER_PARTIAL;
    *header = (ProxyHeader){size};
    if (names_caller)
        uv_inet_ntop(kind == V2_TCP4 ? AF_INET : AF_INET6, bytes + V2_FIXED_BYTES,
                     header->source.host, sizeof header->source.host);
    return HEADER_WHOLE;
}

HeaderStatus proxy_header_parse(const uint8_t *bytes, size_t length, ProxyHeader *header) {
    if (length == 0)
        return HEADER_PARTIAL;
    if (memcmp(bytes, V1_START, earliest(length, sizeof V1_START - 1)) == 0)
        return parse_v1(bytes, length, header);
    if (memcmp(bytes, V2_START, earliest(length, sizeof V2_START - 1)) == 0)
        return parse_v2(bytes, length, header);
    char first = (char)bytes[0];
    return first == V1_START[0] || first == V2_START[0] ? HEADER_BAD : HEADER_ABSENT;
}
