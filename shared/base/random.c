#include "base/random.h"

#include <assert.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum { COUNTER_BYTES = 4, NONCE_BYTES = 12 };

static void require_cipher(int status) {
    if (status != 1) {
        fputs("mazerace: this system's OpenSSL does not provide ChaCha20\n", stderr);
        exit(EXIT_FAILURE);
    }
}

void random_open(Random *random, const char *seed, const char *purpose) {
    assert(strlen(purpose) <= NONCE_BYTES);
    uint8_t key[DIGEST_BYTES], counter_and_nonce[COUNTER_BYTES + NONCE_BYTES] = {0};
    sha256(seed, strlen(seed), key);
    for (size_t i = 0; purpose[i]; i++)
        counter_and_nonce[COUNTER_BYTES + i] = (uint8_t)purpose[i];

    random->cipher = mem_checked(EVP_CIPHER_CTX_new());
    random->used = RANDOM_BLOCK_BYTES;
    require_cipher(
        EVP_EncryptInit_ex(random->cipher, EVP_chacha20(), NULL, key, counter_and_nonce));
}

void random_close(Random *random) {
    EVP_CIPHER_CTX_free(random->cipher);
    random->cipher = NULL;
}

void random_refill(Random *random) {
    static const uint8_t ZEROES[RANDOM_BLOCK_BYTES];
    int written;
    require_cipher(
        EVP_EncryptUpdate(random->cipher, random->block, &written, ZEROES, RANDOM_BLOCK_BYTES));
    random->used = 0;
}

static uint32_t random_word(Random *random) {
    if (random->used + 4 <= RANDOM_BLOCK_BYTES) {
        const uint8_t *bytes = random->block + random->used;
        random->used += 4;
        return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
               (uint32_t)bytes[3] << 24;
    }
    uint32_t word = 0;
    for (int shift = 0; shift < 32; shift += 8)
        word |= (uint32_t)random_byte(random) << shift;
    return word;
}

/* Lemire's method: scale a word, and redraw the few that would favour some results. */
uint32_t random_below(Random *random, uint32_t bound) {
    assert(bound > 0);
    for (;;) {
        uint64_t scaled = (uint64_t)random_word(random) * bound;
        uint32_t fraction = (uint32_t)scaled;
        if (fraction >= bound || fraction >= (0U - bound) % bound)
            return (uint32_t)(scaled >> 32);
    }
}

void random_shuffle(Random *random, uint32_t *items, uint32_t count) {
    for (; count > 1; count--) {
        uint32_t chosen = random_below(random, count), last = items[count - 1];
        items[count - 1] = items[chosen];
        items[chosen] = last;
    }
}

Token random_token(Random *random) {
    uint8_t bytes[TOKEN_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = random_byte(random);
    return token_from_bytes(bytes);
}
