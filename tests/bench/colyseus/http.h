/* What the matchmaking and the upgrade to a WebSocket share. */
#pragma once

#include "base/buffer.h"
#include "net/conn.h"

/* Connects to loopback and sends a request. `headers` each end in CRLF. */
Conn *http_request(uv_loop_t *loop, uint16_t port, const char *method, const char *path,
                   const char *headers, const char *body, const ConnEvents *events, void *owner);

/* The length of a response's head with its blank line, or 0 until all of that has come. */
size_t http_head_length(Buffer *response);

/* 0 for what is not a response. */
uint32_t http_status(Buffer *response);

/* For ConnEvents. It has nothing to do, as the request is already waiting to go. */
void http_on_open(void *owner);
