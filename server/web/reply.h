/* Responses as HTTP/1.1, each with the headers that keep a browser safe. */
#pragma once

#include "server/web/api/api.h"
#include "server/web/assets.h"
#include "server/web/state.h"

typedef struct {
    const char *name, *value;
} Header;

enum { SAFETY_HEADER_COUNT = 3, RETRY_AFTER_S = 1 };
extern const Header SAFETY_HEADERS[SAFETY_HEADER_COUNT];

typedef struct {
    unsigned status; /* 0 for none */
    const char *code, *sentence;
} HttpRefusal;

extern const HttpRefusal WRONG_METHOD, NOT_HTTP;

/* These three begin to send it. The first empties `response`. */
void reply_with(Visitor *visitor, Response *response);
void reply_with_asset(Visitor *visitor, const Asset *asset, bool is_cached);
void reply_with_refusal(Visitor *visitor, HttpRefusal refusal);

/* Appends a whole response, after which the caller closes the connection. */
void reply_format_last_words(Web *web, HttpRefusal refusal, Buffer *out);
