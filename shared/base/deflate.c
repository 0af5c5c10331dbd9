#include "base/deflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include "base/memory.h"

void deflate_append(const Buffer *plain, Buffer *out) {
    uLongf length = compressBound(plain->length);
    uint8_t *packed = mem_array(length, 1);
    bool had_memory = compress(packed, &length, plain->bytes, plain->length) == Z_OK;
    buffer_append(out, mem_checked(had_memory ? packed : NULL), length);
    free(packed);
}

void gzip_append(const uint8_t *bytes, size_t length, Buffer *out) {
    enum { WITH_GZIP_HEADER = 16 };
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)length};
    int status = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                              MAX_WBITS + WITH_GZIP_HEADER, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(mem_checked(status == Z_OK ? &stream : NULL), length);
    uint8_t *packed = stream.next_out = mem_array(stream.avail_out, 1);
    deflate(&stream, Z_FINISH);
    buffer_append(out, packed, stream.total_out);
    deflateEnd(&stream);
    free(packed);
}

bool inflate_append(const uint8_t *bytes, size_t length, size_t max_bytes, Buffer *out) {
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)length};
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.total_out <= max_bytes) {
        uint8_t chunk[8192];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_append(out, chunk, sizeof chunk - stream.avail_out);
    }
    bool whole = status == Z_STREAM_END && stream.avail_in == 0 && stream.total_out <= max_bytes;
    inflateEnd(&stream);
    return whole;
}
