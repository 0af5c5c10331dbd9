/* Proves that a client holds a token without sending it. Its SHA-256 is an Ed25519 private key. */
#pragma once

#include "base/token.h"

enum { PUBLIC_KEY_BYTES = 32, SIGNATURE_BYTES = 64 };

typedef struct {
    uint8_t key[PUBLIC_KEY_BYTES];
    uint8_t signature[SIGNATURE_BYTES];
} Signed;

Signed signature_make(const char *token, const char *text);
bool signature_verify(const uint8_t key[PUBLIC_KEY_BYTES], const uint8_t signature[SIGNATURE_BYTES],
                      const char *text);
