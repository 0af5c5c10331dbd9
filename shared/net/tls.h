/* TLS 1.3, as a layer of a Conn. */
#pragma once

#include "net/certificate.h"
#include "net/layer.h"

enum { TLS_FIRST_BYTE = 0x16 }; /* starts a handshake, and never starts a MessagePack array */

/* The certificate may be freed while the layer lives. */
ConnLayer *tls_accept(const Certificate *certificate);

/* Whether a server has yet to do the costly part of its handshake: the key exchange. */
bool tls_awaits_hello(const ConnLayer *layer);

/* Stands in for `read` until the layer is open, on any thread. It leaves the input that follows the
 * handshake. Returns 0 or a libuv error. */
int tls_shake_hands(ConnLayer *layer);

/* With this a client can resume its session, at any server that has the same certificate. */
typedef struct ssl_session_st TlsTicket;

/* With `checks_ca`, the server's certificate is also checked against the system's certificate
 * authorities. The handshake succeeds either way, and the caller decides whom to trust.
 * `ticket` may be NULL. A server that does not take it does a full handshake. */
ConnLayer *tls_connect(const char *host, bool checks_ca, TlsTicket *ticket);

/* A copy of a client's latest ticket, or NULL for none. */
TlsTicket *tls_ticket(const ConnLayer *layer);
Fingerprint tls_ticket_fingerprint(TlsTicket *ticket);
void tls_ticket_free(TlsTicket *ticket);

/* The fingerprint of the server's certificate, on either side. It is empty for any other layer. */
Fingerprint tls_fingerprint(const ConnLayer *layer);

/* Whether a certificate authority signed the server's certificate for this host. A resumed session
 * shows no certificate, so it never counts as signed. */
bool tls_is_signed(const ConnLayer *layer);
