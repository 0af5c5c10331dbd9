/* TLS 1.3, as a layer of a Conn. */
#pragma once

#include "net/certificate.h"
#include "net/layer.h"

enum { TLS_FIRST_BYTE = 0x16 }; /* starts a handshake, and never starts a MessagePack array */

/* The certificate may be freed while the layer lives. */
ConnLayer *tls_accept(const Certificate *certificate);

/* With `checks_ca`, the server's certificate is also checked against the system's certificate
 * authorities. The handshake succeeds either way, and the caller decides whom to trust. */
ConnLayer *tls_connect(const char *host, bool checks_ca);

/* The fingerprint of the server's certificate, on either side. It is empty for any other layer. */
Fingerprint tls_fingerprint(const ConnLayer *layer);

/* Whether a certificate authority signed the server's certificate for this host. */
bool tls_is_signed(const ConnLayer *layer);
