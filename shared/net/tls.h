/* TLS 1.3 over bytes that someone else carries. Only conn.c drives it. */
#pragma once

#include "base/buffer.h"
#include "net/certificate.h"

enum { TLS_FIRST_BYTE = 0x16 }; /* of a handshake; no MessagePack array starts with it */

typedef struct Tls Tls;

/* Pair with tls_free, which also takes NULL. The certificate may be freed meanwhile. */
Tls *tls_accept(const Certificate *certificate);

/* With `asks_authorities`, the server's certificate is also held against the system's authorities,
 * but the handshake succeeds either way: the caller judges. */
Tls *tls_connect(const char *host, bool asks_authorities);
void tls_free(Tls *tls);

/* Lends it what came from the other side, until tls_read has returned 0. */
void tls_feed(Tls *tls, const uint8_t *bytes, size_t length);

enum { TLS_CLOSED = -1, TLS_BROKEN = -2 };

/* Also moves the handshake on. Returns how many bytes it gave, or 0 to wait for more. */
int tls_read(Tls *tls, uint8_t *bytes, size_t size);

/* These need a finished handshake. */
bool tls_write(Tls *tls, const uint8_t *bytes, size_t length);
void tls_say_goodbye(Tls *tls);

/* What is to go to the other side. Send it and consume it after each call above. */
Buffer *tls_output(Tls *tls);

bool tls_is_open(const Tls *tls);

/* Of the server's certificate, on either side. */
Fingerprint tls_fingerprint(const Tls *tls);

/* Whether an authority signed the server's certificate for this host. */
bool tls_is_signed(const Tls *tls);
