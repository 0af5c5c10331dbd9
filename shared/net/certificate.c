#include "net/certificate.h"

#include <ctype.h>
#include <errno.h>
#include <openssl/err.h>
#include <openssl/kdf.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "files/files.h"

bool fingerprint_parse(const char *text, Fingerprint *fingerprint, Problem *problem) {
    const char *at = strchr(text, '=') ? strchr(text, '=') + 1 : text;
    at += strspn(at, " ");
    at += strncasecmp(at, "sha256:", strlen("sha256:")) == 0 ? strlen("sha256:") : 0;
    size_t length = 0;
    *fingerprint = (Fingerprint){0};
    for (; *(at += strspn(at, ": \t\r\n")) && isxdigit((unsigned char)*at) &&
           length + 1 < sizeof fingerprint->text;
         at++)
        fingerprint->text[length++] = (char)tolower((unsigned char)*at);
    return (*at == '\0' && length + 1 == sizeof fingerprint->text) ||
           problem_set(problem, "a fingerprint has 64 hexadecimal digits: copy it whole from the "
                                "server's join line");
}

Fingerprint fingerprint_of(const X509 *certificate) {
    uint8_t digest[DIGEST_BYTES];
    return certificate && X509_digest(certificate, EVP_sha256(), digest, NULL) == 1
               ? digest_text(digest)
               : (Fingerprint){""};
}

void certificate_free(Certificate *certificate) {
    SSL_CTX_free(certificate->context);
    *certificate = (Certificate){0};
}

bool certificate_is_self_signed(const Certificate *certificate) {
    return certificate->context &&
           X509_self_signed(SSL_CTX_get0_certificate(certificate->context), 0) == 1;
}

uint64_t certificate_expiry(const Certificate *certificate) {
    struct tm date;
    return certificate->context &&
                   ASN1_TIME_to_tm(
                       X509_get0_notAfter(SSL_CTX_get0_certificate(certificate->context)), &date)
               ? (uint64_t)timegm(&date)
               : 0;
}

bool certificate_check_dates(const Certificate *certificate, Problem *problem) {
    if (!certificate->context)
        return true;
    const X509 *own = SSL_CTX_get0_certificate(certificate->context);
    bool has_expired = X509_cmp_current_time(X509_get0_notAfter(own)) < 0;
    if (!has_expired && X509_cmp_current_time(X509_get0_notBefore(own)) <= 0)
        return true;
    struct tm date = {0};
    char text[32];
    ASN1_TIME_to_tm(has_expired ? X509_get0_notAfter(own) : X509_get0_notBefore(own), &date);
    strftime(text, sizeof text, "%Y-%m-%d %H:%M UTC", &date);
    return problem_set(problem,
                       has_expired
                           ? "the certificate expired on %s: renew it"
                           : "the certificate is not valid until %s: check this machine's clock",
                       text);
}

/* A server has nobody to ask for a passphrase. */
static int refuse_passphrase(char *buffer, int size, int writing, void *context) {
    (void)writing;
    (void)context;
    memset(buffer, 0, (size_t)size);
    return -1;
}

static bool is_readable(const char *path, Problem *problem) {
    return access(path, R_OK) == 0 ||
           problem_set(problem, "cannot read %s: %s", path, strerror(errno));
}

static const char *library_reason(void) {
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    return reason ? reason : "no reason given";
}

static bool read_files(SSL_CTX *context, const char *path, const char *key_path, Problem *problem) {
    SSL_CTX_set_default_passwd_cb(context, refuse_passphrase);
    ERR_clear_error();
    if (!is_readable(path, problem) || !is_readable(key_path, problem))
        return false;
    if (SSL_CTX_use_certificate_chain_file(context, path) != 1)
        return problem_set(problem, "%s is not a usable certificate in PEM form (%s)", path,
                           library_reason());
    if (SSL_CTX_use_PrivateKey_file(context, key_path, SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(context) != 1)
        return problem_set(problem,
                           "%s is not that certificate's key, in PEM form with no passphrase (%s)",
                           key_path, library_reason());
    return true;
}

/* The keys that seal tickets come from the certificate and its key. So they last through a restart,
 * a cluster shares them, a new certificate ends them, and there is no further secret to store. If
 * this fails, OpenSSL's random keys stay. */
static void derive_ticket_keys(Certificate *certificate) {
    char digest[] = "SHA256", purpose[] = "mazerace ticket keys";
    uint8_t *secret = NULL, keys[80];
    int length = i2d_PrivateKey(SSL_CTX_get0_privatekey(certificate->context), &secret);
    if (length <= 0)
        return;
    char *salt = certificate->fingerprint.text;
    const OSSL_PARAM inputs[] = {
        OSSL_PARAM_construct_utf8_string("digest", digest, 0),
        OSSL_PARAM_construct_octet_string("key", secret, (size_t)length),
        OSSL_PARAM_construct_octet_string("salt", salt, strlen(salt)),
        OSSL_PARAM_construct_octet_string("info", purpose, strlen(purpose)),
        OSSL_PARAM_construct_end(),
    };
    EVP_KDF *hkdf = EVP_KDF_fetch(NULL, "HKDF", NULL);
    EVP_KDF_CTX *derivation = EVP_KDF_CTX_new(hkdf);
    if (derivation && EVP_KDF_derive(derivation, keys, sizeof keys, inputs) == 1)
        SSL_CTX_set_tlsext_ticket_keys(certificate->context, keys, sizeof keys);
    EVP_KDF_CTX_free(derivation);
    EVP_KDF_free(hkdf);
    OPENSSL_cleanse(keys, sizeof keys);
    OPENSSL_clear_free(secret, (size_t)length);
}

static bool finish(Certificate *certificate, SSL_CTX *context, bool good) {
    *certificate = (Certificate){context, fingerprint_of(SSL_CTX_get0_certificate(context))};
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    /* A resumed session has a key exchange too, so no ticket or key can reveal past traffic. */
    SSL_CTX_clear_options(context, SSL_OP_ALLOW_NO_DHE_KEX);
    if (good)
        derive_ticket_keys(certificate);
    else
        certificate_free(certificate);
    return good;
}

bool certificate_load(Certificate *certificate, const char *path, const char *key_path,
                      Problem *problem) {
    SSL_CTX *context = mem_checked(SSL_CTX_new(TLS_server_method()));
    return finish(certificate, context, read_files(context, path, key_path, problem));
}

/* Players pin this certificate, so it names no host and never expires. Returns NULL on failure. */
static X509 *sign_own_certificate(EVP_PKEY *key) {
    enum { A_DAY = 24 * 3600 };
    X509 *made = mem_checked(X509_new());
    X509_NAME *name = X509_get_subject_name(made);
    bool good = X509_set_version(made, X509_VERSION_3) == 1 &&
                ASN1_INTEGER_set(X509_get_serialNumber(made), 1) == 1 &&
                X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"mazerace",
                                           -1, -1, 0) == 1 &&
                X509_NAME_add_entry_by_txt(name, "OU", MBSTRING_ASC,
                                           (const uint8_t *)token_secret().text, -1, -1, 0) == 1 &&
                X509_set_issuer_name(made, name) == 1 &&
                X509_gmtime_adj(X509_getm_notBefore(made), -A_DAY) &&
                ASN1_TIME_set_string_X509(X509_getm_notAfter(made), "99991231235959Z") == 1 &&
                X509_set_pubkey(made, key) == 1 && X509_sign(made, key, EVP_sha256()) > 0;
    if (!good)
        X509_free(made);
    return good ? made : NULL;
}

/* Writes the certificate, or the key if `made` is NULL. */
static bool write_pem(const char *path, X509 *made, EVP_PKEY *key, Problem *problem) {
    BIO *memory = mem_checked(BIO_new(BIO_s_mem()));
    char *text = NULL;
    int status = made ? PEM_write_bio_X509(memory, made)
                      : PEM_write_bio_PrivateKey(memory, key, NULL, NULL, 0, NULL, NULL);
    bool encoded =
        status == 1 && BIO_write(memory, "", 1) == 1 && BIO_get_mem_data(memory, &text) > 0;
    bool written = files_write_private(path, mem_checked(encoded ? text : NULL), true, problem);
    BIO_free(memory);
    return written;
}

bool certificate_make_host_key(const char *path, Problem *problem) {
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    bool made = key ? write_pem(path, NULL, key, problem)
                    : problem_set(problem, "cannot make a host key: %s", library_reason());
    EVP_PKEY_free(key);
    return made;
}

/* The key is written first, so a certificate on the disk always has one. */
bool certificate_make(Certificate *certificate, const char *path, const char *key_path,
                      Problem *problem) {
    SSL_CTX *context = mem_checked(SSL_CTX_new(TLS_server_method()));
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    X509 *made = key ? sign_own_certificate(key) : NULL;
    bool good = (made && SSL_CTX_use_certificate(context, made) == 1 &&
                 SSL_CTX_use_PrivateKey(context, key) == 1) ||
                problem_set(problem, "cannot make a certificate: %s", library_reason());
    good = good && (!path || (write_pem(key_path, NULL, key, problem) &&
                              write_pem(path, made, NULL, problem)));
    X509_free(made);
    EVP_PKEY_free(key);
    return finish(certificate, context, good);
}
