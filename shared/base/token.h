/* 128-bit tokens written as 26 letters and digits: seeds, session keys and invitations. */
#pragma once

#include "base/common.h"

enum { TOKEN_BYTES = 16, TOKEN_LENGTH = 26, DIGEST_BYTES = 32 };

typedef struct {
    char text[TOKEN_LENGTH + 1];
} Token;

Token token_from_bytes(const uint8_t bytes[TOKEN_BYTES]);

/* Makes a token of the first half of the text's SHA-256. */
Token token_from_text(const char *text);

/* Takes the same time, wherever the two differ. */
bool secrets_match(const char *given, const char *real);

/* Draws a token from the operating system's randomness, and exits if there is none. */
Token token_secret(void);

/* Accepts upper and lower case, but no spaces or other text around the token. */
bool token_parse(const char *text, Token *token);

typedef struct {
    char text[2 * DIGEST_BYTES + 1];
} DigestText;

/* Writes the digest in lower-case hexadecimal. */
DigestText digest_text(const uint8_t digest[DIGEST_BYTES]);

void sha256(const void *bytes, size_t length, uint8_t digest[DIGEST_BYTES]);
