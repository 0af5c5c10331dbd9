/* Seeded random streams: ChaCha20, keyed by the SHA-256 of a seed, with the purpose as its nonce.
 * Every maze ID depends on the exact bytes that these functions draw, so they never change. */
#pragma once

#include "base/token.h"

enum { RANDOM_BLOCK_BYTES = 1024 };

typedef struct {
    struct evp_cipher_ctx_st *cipher;
    size_t used;
    uint8_t block[RANDOM_BLOCK_BYTES];
} Random;

/* `purpose` has at most 12 characters. Pair with random_close. */
void random_open(Random *random, const char *seed, const char *purpose);
void random_close(Random *random);

void random_refill(Random *random);

static inline uint8_t random_byte(Random *random) {
    if (random->used == RANDOM_BLOCK_BYTES)
        random_refill(random);
    return random->block[random->used++];
}

static inline bool random_coin(Random *random) {
    return random_byte(random) & 1;
}

/* Returns a number from 0 to `bound` - 1, without bias. */
uint32_t random_below(Random *random, uint32_t bound);

void random_shuffle(Random *random, uint32_t *items, uint32_t count);
Token random_token(Random *random);
