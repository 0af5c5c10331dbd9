#include "base/signature.h"

#include <openssl/evp.h>
#include <string.h>

#include "base/memory.h"

Signed signature_make(const char *token, const char *text) {
    uint8_t secret[DIGEST_BYTES];
    sha256(token, strlen(token), secret);
    EVP_PKEY *pair =
        mem_checked(EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, secret, sizeof secret));
    EVP_MD_CTX *context = mem_checked(EVP_MD_CTX_new());

    Signed result = {0}; /* If OpenSSL fails, these zeroes will not verify. */
    EVP_PKEY_get_raw_public_key(pair, result.key, &(size_t){sizeof result.key});
    if (EVP_DigestSignInit(context, NULL, NULL, NULL, pair) == 1)
        EVP_DigestSign(context, result.signature, &(size_t){sizeof result.signature},
                       (const uint8_t *)text, strlen(text));
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(pair);
    return result;
}

bool signature_verify(const uint8_t key[PUBLIC_KEY_BYTES], const uint8_t signature[SIGNATURE_BYTES],
                      const char *text) {
    EVP_PKEY *public_key =
        EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, key, PUBLIC_KEY_BYTES);
    EVP_MD_CTX *context = mem_checked(EVP_MD_CTX_new());
    bool holds = public_key && EVP_DigestVerifyInit(context, NULL, NULL, NULL, public_key) == 1 &&
                 EVP_DigestVerify(context, signature, SIGNATURE_BYTES, (const uint8_t *)text,
                                  strlen(text)) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(public_key);
    return holds;
}
