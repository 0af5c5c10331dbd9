#include "base/token.h"

#include <ctype.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

/* Crockford's base 32, which leaves out i, l, o and u. */
static const char ALPHABET[] = "0123456789abcdefghjkmnpqrstvwxyz";

Token token_from_bytes(const uint8_t bytes[TOKEN_BYTES]) {
    Token token = {0};
    for (unsigned i = 0; i < TOKEN_LENGTH; i++) {
        unsigned byte = i * 5 / 8, skipped = i * 5 % 8;
        unsigned pair = (unsigned)bytes[byte] << 8 | (byte + 1 < TOKEN_BYTES ? bytes[byte + 1] : 0);
        token.text[i] = ALPHABET[pair >> (11 - skipped) & 31];
    }
    return token;
}

Token token_from_text(const char *text) {
    uint8_t digest[DIGEST_BYTES];
    sha256(text, strlen(text), digest);
    return token_from_bytes(digest);
}

bool secrets_match(const char *given, const char *real) {
    return CRYPTO_memcmp(token_from_text(given).text, token_from_text(real).text, TOKEN_LENGTH) ==
           0;
}

Token token_secret(void) {
    uint8_t bytes[TOKEN_BYTES];
    if (RAND_bytes(bytes, sizeof bytes) != 1) {
        fputs("mazerace: the system gave no random bytes\n", stderr);
        exit(EXIT_FAILURE);
    }
    return token_from_bytes(bytes);
}

bool token_parse(const char *text, Token *token) {
    *token = (Token){0};
    for (size_t i = 0; i < TOKEN_LENGTH && text[i]; i++)
        token->text[i] = (char)tolower((unsigned char)text[i]);
    return strspn(token->text, ALPHABET) == TOKEN_LENGTH && text[TOKEN_LENGTH] == '\0';
}

DigestText digest_text(const uint8_t digest[DIGEST_BYTES]) {
    DigestText result;
    for (size_t i = 0; i < DIGEST_BYTES; i++)
        snprintf(result.text + 2 * i, 3, "%02x", digest[i]);
    return result;
}

void sha256(const void *bytes, size_t length, uint8_t digest[DIGEST_BYTES]) {
    mem_checked(SHA256(bytes, length, digest));
}
