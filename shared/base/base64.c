#include "base/base64.h"

#include <openssl/evp.h>
#include <string.h>

#include "base/memory.h"

void base64_encode(const uint8_t *bytes, size_t length, Buffer *text) {
    uint8_t *encoded = mem_array(length / 3 + 2, 4);
    buffer_append(text, encoded, (size_t)EVP_EncodeBlock(encoded, bytes, (int)length));
    free(encoded);
}

bool base64_decode(const char *text, Buffer *bytes) {
    size_t length = strlen(text), padding = length - strcspn(text, "=");
    if (length > INT32_MAX || padding > 2)
        return false;
    uint8_t *decoded = mem_array(length / 4 + 1, 3);
    int count = EVP_DecodeBlock(decoded, (const uint8_t *)text, (int)length);
    bool good = count >= (int)padding;
    if (good)
        buffer_append(bytes, decoded, (size_t)count - padding);
    free(decoded);
    return good;
}
