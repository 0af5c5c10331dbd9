#include "server/web/reply.h"

#include <stdio.h>

#include "base/memory.h"
#include "server/web/websocket.h"

static struct MHD_Response *with_safety_headers(struct MHD_Response *reply) {
    MHD_add_response_header(mem_checked(reply), "Content-Security-Policy",
                            "default-src 'none'; script-src 'self'; style-src 'self'; "
                            "img-src 'self'; connect-src 'self'; base-uri 'none'; "
                            "form-action 'none'; frame-ancestors 'self'");
    MHD_add_response_header(reply, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(reply, "Referrer-Policy", "no-referrer");
    return reply;
}

struct MHD_Response *reply_from_response(Response *response, bool allows_cors) {
    struct MHD_Response *reply = with_safety_headers(MHD_create_response_from_buffer(
        response->body.length, response->body.bytes, MHD_RESPMEM_MUST_FREE));
    response->body = (Buffer){0};
    char text[sizeof response->file_name + 32];
    MHD_add_response_header(reply, "Content-Type", response->content_type);
    MHD_add_response_header(reply, "Cache-Control", "no-store");
    if (allows_cors) {
        MHD_add_response_header(reply, "Access-Control-Allow-Origin", "*");
        MHD_add_response_header(reply, "Access-Control-Expose-Headers",
                                "Link, X-Total-Count, Retry-After");
    }
    if (response->status == 401)
        MHD_add_response_header(reply, "WWW-Authenticate", "Bearer realm=\"mazerace\"");
    if (response->cookie[0])
        MHD_add_response_header(reply, "Set-Cookie", response->cookie);
    if (response->status == 405)
        MHD_add_response_header(reply, "Allow", "GET, HEAD");
    if (response->status == 429 || response->status == 503) {
        snprintf(text, sizeof text, "%d", RETRY_AFTER_MS / 1000);
        MHD_add_response_header(reply, "Retry-After", text);
    }
    if (response->link.length > 0)
        MHD_add_response_header(reply, "Link", buffer_text(&response->link));
    if (response->location.length > 0)
        MHD_add_response_header(reply, "Location", buffer_text(&response->location));
    if (response->total.set) {
        snprintf(text, sizeof text, "%u", response->total.value);
        MHD_add_response_header(reply, "X-Total-Count", text);
    }
    if (response->file_name[0]) {
        snprintf(text, sizeof text, "attachment; filename=\"%s\"", response->file_name);
        MHD_add_response_header(reply, "Content-Disposition", text);
    }
    response_free(response);
    return reply;
}

struct MHD_Response *reply_from_asset(const Asset *asset, const Buffer *gzipped) {
    struct MHD_Response *reply = with_safety_headers(MHD_create_response_from_buffer(
        gzipped ? gzipped->length : asset->length, gzipped ? gzipped->bytes : (void *)asset->bytes,
        MHD_RESPMEM_PERSISTENT));
    MHD_add_response_header(reply, "Content-Type", asset_content_type(asset));
    MHD_add_response_header(reply, "Cache-Control", "no-cache");
    /* A strong tag stands for exact bytes. */
    char tag[64];
    snprintf(tag, sizeof tag, "%s%s", gzipped ? "W/" : "", asset->tag);
    MHD_add_response_header(reply, "ETag", tag);
    MHD_add_response_header(reply, "Vary", "Accept-Encoding");
    if (gzipped)
        MHD_add_response_header(reply, "Content-Encoding", "gzip");
    return reply;
}

struct MHD_Response *reply_for_websocket(const char *key, MHD_UpgradeHandler handler, void *owner) {
    struct MHD_Response *reply =
        with_safety_headers(MHD_create_response_for_upgrade(handler, owner));
    Buffer accept = {0};
    websocket_accept_value(key, &accept);
    MHD_add_response_header(reply, "Upgrade", "websocket");
    MHD_add_response_header(reply, "Sec-WebSocket-Accept", buffer_text(&accept));
    buffer_free(&accept);
    return reply;
}
