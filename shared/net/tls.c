#include "net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <string.h>

#include "base/memory.h"

/* Real ones have up to about 2 KiB. */
enum { MOST_CLIENT_HELLO_BYTES = 16000 };

/* How far a record, or a handshake message, has come. Its header ends with its length. */
typedef struct {
    uint8_t header[5];
    size_t header_length;
    size_t body_left;
} Frame;

struct Tls {
    SSL *ssl;
    const uint8_t *input;
    size_t input_left;
    Buffer output;
    bool asks_authorities;
    Frame record, message; /* from a client, until the handshake is done */
};

/* Returns whether the byte belongs to the body. */
static bool follow(Frame *frame, uint8_t byte, size_t header_size, size_t length_size) {
    if (frame->body_left > 0) {
        frame->body_left--;
        return true;
    }
    frame->header[frame->header_length++] = byte;
    if (frame->header_length == header_size) {
        for (size_t i = header_size - length_size; i < header_size; i++)
            frame->body_left = frame->body_left << 8 | frame->header[i];
        frame->header_length = 0;
    }
    return false;
}

/* OpenSSL has no setting for this, and sets aside up to 170 KiB on the word of a 4-byte header.
 * That may be split over records, and may be of the second hello, after a retry. */
static bool announces_huge_hello(Tls *tls, const uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length && tls->message.body_left <= MOST_CLIENT_HELLO_BYTES; i++)
        if (follow(&tls->record, bytes[i], SSL3_RT_HEADER_LENGTH, 2) &&
            tls->record.header[0] == SSL3_RT_HANDSHAKE)
            follow(&tls->message, bytes[i], SSL3_HM_HEADER_LENGTH, 3);
    return tls->message.body_left > MOST_CLIENT_HELLO_BYTES;
}

static int take_input(BIO *bio, char *bytes, int size) {
    Tls *tls = BIO_get_data(bio);
    size_t length = earliest(tls->input_left, (size_t)size);
    BIO_clear_retry_flags(bio);
    if (length == 0) {
        BIO_set_retry_read(bio);
        return -1;
    }
    if (SSL_is_server(tls->ssl) && !tls_is_open(tls) &&
        announces_huge_hello(tls, tls->input, length))
        return -1;
    memcpy(bytes, tls->input, length);
    tls->input += length;
    tls->input_left -= length;
    return (int)length;
}

static int add_output(BIO *bio, const char *bytes, int length) {
    buffer_append(&((Tls *)BIO_get_data(bio))->output, bytes, (size_t)length);
    return length;
}

static long control(BIO *bio, int command, long number, void *pointer) {
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

/* OpenSSL's own memory BIO would keep its largest buffer for as long as the connection lasts. */
static Tls *tls_new(SSL_CTX *context) {
    static BIO_METHOD *method;
    if (!method) {
        method = mem_checked(BIO_meth_new(BIO_TYPE_SOURCE_SINK, "conn"));
        BIO_meth_set_read(method, take_input);
        BIO_meth_set_write(method, add_output);
        BIO_meth_set_ctrl(method, control);
    }
    Tls *tls = MEM_NEW(Tls);
    BIO *bio = mem_checked(BIO_new(method));
    BIO_set_data(bio, tls);
    BIO_set_init(bio, 1);
    tls->ssl = mem_checked(SSL_new(context));
    SSL_set_bio(tls->ssl, bio, bio);
    SSL_set_min_proto_version(tls->ssl, TLS1_3_VERSION);
    SSL_set_mode(tls->ssl, SSL_MODE_RELEASE_BUFFERS);
    return tls;
}

Tls *tls_accept(const Certificate *certificate) {
    Tls *tls = tls_new(certificate->context);
    SSL_set_num_tickets(tls->ssl, 0);
    SSL_set_accept_state(tls->ssl);
    return tls;
}

/* Reading the authorities takes a while, so it is done once, and only when they are asked. */
static SSL_CTX *client_context(bool asks_authorities) {
    static SSL_CTX *context;
    static bool has_authorities;
    if (!context)
        context = mem_checked(SSL_CTX_new(TLS_client_method()));
    if (asks_authorities && !has_authorities)
        has_authorities = SSL_CTX_set_default_verify_paths(context) == 1;
    return context;
}

Tls *tls_connect(const char *host, bool asks_authorities) {
    Tls *tls = tls_new(client_context(asks_authorities));
    bool is_named = X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls->ssl), host) != 1;
    if (is_named) {
        char *name = mem_string(host);
        SSL_set_tlsext_host_name(tls->ssl, name);
        free(name);
    }
    SSL_set_hostflags(tls->ssl, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    tls->asks_authorities = asks_authorities && (!is_named || SSL_set1_host(tls->ssl, host) == 1);
    SSL_set_connect_state(tls->ssl);
    return tls;
}

void tls_free(Tls *tls) {
    if (!tls)
        return;
    SSL_free(tls->ssl);
    buffer_free(&tls->output);
    free(tls);
}

void tls_feed(Tls *tls, const uint8_t *bytes, size_t length) {
    tls->input = bytes;
    tls->input_left = length;
}

int tls_read(Tls *tls, uint8_t *bytes, size_t size) {
    /* Asking OpenSSL only to hear that nothing is left would cost as much as a small record. */
    if (tls->input_left == 0 && tls_is_open(tls) && !SSL_has_pending(tls->ssl))
        return 0;
    ERR_clear_error();
    int length = SSL_read(tls->ssl, bytes, (int)size);
    int error = SSL_get_error(tls->ssl, length);
    if (length > 0 || error == SSL_ERROR_WANT_READ)
        return length > 0 ? length : 0;
    return error == SSL_ERROR_ZERO_RETURN ? TLS_CLOSED : TLS_BROKEN;
}

bool tls_write(Tls *tls, const uint8_t *bytes, size_t length) {
    ERR_clear_error();
    return SSL_write(tls->ssl, bytes, (int)length) == (int)length;
}

void tls_say_goodbye(Tls *tls) {
    ERR_clear_error();
    SSL_shutdown(tls->ssl);
}

Buffer *tls_output(Tls *tls) {
    return &tls->output;
}

bool tls_is_open(const Tls *tls) {
    return SSL_is_init_finished(tls->ssl);
}

Fingerprint tls_fingerprint(const Tls *tls) {
    return fingerprint_of(SSL_is_server(tls->ssl) ? SSL_get_certificate(tls->ssl)
                                                  : SSL_get0_peer_certificate(tls->ssl));
}

bool tls_is_signed(const Tls *tls) {
    return tls->asks_authorities && SSL_get0_peer_certificate(tls->ssl) &&
           SSL_get_verify_result(tls->ssl) == X509_V_OK;
}
