/* A server's certificate with its key, and the fingerprint by which players know it. */
#pragma once

#include "base/problem.h"
#include "base/token.h"

/* The SHA-256 of the certificate. Empty for none. */
typedef DigestText Fingerprint;

/* Takes either case, colons, and what `openssl x509 -fingerprint -sha256` puts in front. */
bool fingerprint_parse(const char *text, Fingerprint *fingerprint, Problem *problem);

struct x509_st;
Fingerprint fingerprint_of(const struct x509_st *certificate);

/* All zeroes means no certificate. */
typedef struct {
    struct ssl_ctx_st *context;
    Fingerprint fingerprint;
} Certificate;

/* Reads PEM files. The first may hold a chain. On success, pair with certificate_free. */
bool certificate_load(Certificate *certificate, const char *path, const char *key_path,
                      Problem *problem);

/* Makes a self-signed certificate. Unless the paths are NULL, it is also written to them. */
bool certificate_make(Certificate *certificate, const char *path, const char *key_path,
                      Problem *problem);

/* Writes a new key for an ssh host. It is ECDSA, as libssh cannot read OpenSSL's Ed25519 files. */
bool certificate_make_host_key(const char *path, Problem *problem);

/* Returns false for no certificate, and for one that an authority signed. */
bool certificate_is_self_signed(const Certificate *certificate);

/* Fails for a certificate that has expired or is not valid yet. */
bool certificate_check_dates(const Certificate *certificate, Problem *problem);

/* In seconds since 1970. It is 0 for no certificate. */
uint64_t certificate_expiry(const Certificate *certificate);

void certificate_free(Certificate *certificate);
