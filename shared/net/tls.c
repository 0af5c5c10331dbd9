#include "net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <uv.h>

#include "base/memory.h"

/* A real ClientHello has up to about 2 KiB. */
enum { MOST_CLIENT_HELLO_BYTES = 16000 };

/* Tracks how much of a record or a handshake message has come. Its header ends with its length. */
typedef struct {
    uint8_t header[5];
    size_t header_length;
    size_t body_left;
} Frame;

typedef struct {
    ConnLayer layer;
    SSL *ssl;
    bool checks_ca;
    Frame record, message; /* from a client, until the handshake is done */
} Tls;

/* Returns whether the byte belongs to the body. */
static bool track_byte(Frame *frame, uint8_t byte, size_t header_size, size_t length_size) {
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

/* OpenSSL allocates up to 170 KiB because a 4-byte header says so, and has no setting to prevent
 * it. The header may be split over records, or belong to the second hello after a retry. */
static bool announces_huge_hello(Tls *tls, const uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length && tls->message.body_left <= MOST_CLIENT_HELLO_BYTES; i++)
        if (track_byte(&tls->record, bytes[i], SSL3_RT_HEADER_LENGTH, 2) &&
            tls->record.header[0] == SSL3_RT_HANDSHAKE)
            track_byte(&tls->message, bytes[i], SSL3_HM_HEADER_LENGTH, 3);
    return tls->message.body_left > MOST_CLIENT_HELLO_BYTES;
}

static int take_input(BIO *bio, char *bytes, int size) {
    Tls *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    if (tls->layer.input_left == 0) {
        BIO_set_retry_read(bio);
        return -1;
    }
    size_t length = layer_take_input(&tls->layer, bytes, (size_t)size);
    bool awaits_hello = SSL_is_server(tls->ssl) && !SSL_is_init_finished(tls->ssl);
    return awaits_hello && announces_huge_hello(tls, (uint8_t *)bytes, length) ? -1 : (int)length;
}

static int add_output(BIO *bio, const char *bytes, int length) {
    buffer_append(&((ConnLayer *)BIO_get_data(bio))->output, bytes, (size_t)length);
    return length;
}

static long control(BIO *bio, int command, long number, void *pointer) {
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static SSL *ssl_of(const ConnLayer *layer) {
    return ((const Tls *)layer)->ssl;
}

/* SSL_get_error needs an empty queue. Looking at it costs much less than clearing it. */
static void clear_errors(void) {
    if (ERR_peek_error() != 0)
        ERR_clear_error();
}

/* Reading also moves the handshake on. */
static int tls_read(ConnLayer *layer, uint8_t *bytes, size_t size) {
    SSL *ssl = ssl_of(layer);
    /* Asking OpenSSL only to hear that nothing is left would cost as much as a small record. */
    if (layer->input_left == 0 && layer->is_open && !SSL_has_pending(ssl))
        return 0;
    clear_errors();
    int length = SSL_read(ssl, bytes, (int)size);
    int error = SSL_get_error(ssl, length);
    layer->is_open = layer->is_open || SSL_is_init_finished(ssl);
    if (length > 0 || error == SSL_ERROR_WANT_READ)
        return length > 0 ? length : 0;
    return error == SSL_ERROR_ZERO_RETURN ? UV_EOF : UV_EPROTO;
}

static int tls_write(ConnLayer *layer, const uint8_t *bytes, size_t length) {
    return SSL_write(ssl_of(layer), bytes, (int)length) == (int)length ? 0 : UV_EPROTO;
}

static void tls_shut_down(ConnLayer *layer) {
    SSL_shutdown(ssl_of(layer));
}

static void tls_free(ConnLayer *layer, int status) {
    (void)status;
    SSL_free(ssl_of(layer));
    buffer_free(&layer->output);
    free(layer);
}

static const ConnLayerOps TLS_OPS = {tls_read, tls_write, NULL, tls_shut_down, tls_free};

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
    tls->layer.ops = &TLS_OPS;
    BIO *bio = mem_checked(BIO_new(method));
    BIO_set_data(bio, tls);
    BIO_set_init(bio, 1);
    tls->ssl = mem_checked(SSL_new(context));
    SSL_set_bio(tls->ssl, bio, bio);
    SSL_set_min_proto_version(tls->ssl, TLS1_3_VERSION);
    SSL_set_read_ahead(tls->ssl, 1);
    SSL_set_mode(tls->ssl, SSL_MODE_RELEASE_BUFFERS);
    return tls;
}

ConnLayer *tls_accept(const Certificate *certificate) {
    Tls *tls = tls_new(certificate->context);
    SSL_set_num_tickets(tls->ssl, 1);
    SSL_set_accept_state(tls->ssl);
    return &tls->layer;
}

bool tls_awaits_hello(const ConnLayer *layer) {
    uint8_t unused;
    return SSL_get_finished(ssl_of(layer), &unused, 0) == 0;
}

/* OpenSSL would keep both keys of the key exchange, of up to 3 KiB, for as long as the connection
 * lasts. TLS 1.3 never uses them again. Setting a key's type empties it. */
static void empty_exchange_keys(SSL *ssl) {
    EVP_PKEY *keys[2] = {NULL, NULL};
    SSL_get_tmp_key(ssl, &keys[0]);
    SSL_get_peer_tmp_key(ssl, &keys[1]);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i])
            EVP_PKEY_set_type(keys[i], EVP_PKEY_EC);
        EVP_PKEY_free(keys[i]);
    }
}

int tls_shake_hands(ConnLayer *layer) {
    SSL *ssl = ssl_of(layer);
    ERR_clear_error();
    int result = SSL_do_handshake(ssl);
    layer->is_open = result == 1;
    if (layer->is_open)
        empty_exchange_keys(ssl);
    return layer->is_open || SSL_get_error(ssl, result) == SSL_ERROR_WANT_READ ? 0 : UV_EPROTO;
}

/* Loading the certificate authorities is slow, so it is done once, and only if they are needed. */
static SSL_CTX *client_context(bool checks_ca) {
    static SSL_CTX *context;
    static bool has_authorities;
    if (!context)
        context = mem_checked(SSL_CTX_new(TLS_client_method()));
    if (checks_ca && !has_authorities)
        has_authorities = SSL_CTX_set_default_verify_paths(context) == 1;
    return context;
}

ConnLayer *tls_connect(const char *host, bool checks_ca, TlsTicket *ticket) {
    Tls *tls = tls_new(client_context(checks_ca));
    bool is_named = X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls->ssl), host) != 1;
    if (is_named) {
        char *name = mem_string(host);
        SSL_set_tlsext_host_name(tls->ssl, name);
        free(name);
    }
    SSL_set_hostflags(tls->ssl, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    tls->checks_ca = checks_ca && (!is_named || SSL_set1_host(tls->ssl, host) == 1);
    if (ticket)
        SSL_set_session(tls->ssl, ticket);
    SSL_set_connect_state(tls->ssl);
    return &tls->layer;
}

/* OpenSSL spoils its own copy when a connection is lost. */
TlsTicket *tls_ticket(const ConnLayer *layer) {
    const SSL_SESSION *session = layer->ops == &TLS_OPS ? SSL_get0_session(ssl_of(layer)) : NULL;
    return session && SSL_SESSION_is_resumable(session) ? SSL_SESSION_dup(session) : NULL;
}

Fingerprint tls_ticket_fingerprint(TlsTicket *ticket) {
    return fingerprint_of(SSL_SESSION_get0_peer(ticket));
}

void tls_ticket_free(TlsTicket *ticket) {
    SSL_SESSION_free(ticket);
}

Fingerprint tls_fingerprint(const ConnLayer *layer) {
    if (layer->ops != &TLS_OPS)
        return (Fingerprint){""};
    const SSL *ssl = ssl_of(layer);
    return fingerprint_of(SSL_is_server(ssl) ? SSL_get_certificate(ssl)
                                             : SSL_get0_peer_certificate(ssl));
}

bool tls_is_signed(const ConnLayer *layer) {
    return layer->ops == &TLS_OPS && ((const Tls *)layer)->checks_ca &&
           !SSL_session_reused(ssl_of(layer)) && SSL_get0_peer_certificate(ssl_of(layer)) &&
           SSL_get_verify_result(ssl_of(layer)) == X509_V_OK;
}
