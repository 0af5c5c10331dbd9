/* The routes under /api/, with no I/O and no clock. An exchange turns one request into questions
 * for the core, which are asked as a web spectator, and the core's answers into a response. */
#pragma once

#include "base/buffer.h"
#include "base/date.h"

enum { MOST_PARAMETERS = 16 };

/* Already percent-decoded. */
typedef struct {
    const char *path; /* from "/api/" on */
    struct {
        const char *name, *value;
    } parameters[MOST_PARAMETERS];
    size_t parameter_count;

    /* What /api/server tells. */
    const char *version;
    const char *join_line;
    Date date;
    bool keeps_records;
} Request;

/* All zeroes to begin with. Pair with response_free. */
typedef struct {
    unsigned status;
    const char *content_type; /* static */
    Buffer body;
    Buffer link;        /* the value of a Link header; empty for none */
    Optional total;     /* of X-Total-Count */
    char file_name[64]; /* to save it as; empty to show it */
} Response;

/* Makes it the JSON error that docs/reference/web-api.md describes. */
void response_refuse(Response *response, unsigned status, const char *code, const char *sentence);
void response_free(Response *response);

typedef struct Exchange Exchange;

typedef enum {
    EXCHANGE_ASKS,    /* send the core the question, and give what comes to exchange_hear */
    EXCHANGE_WAITS,   /* what came was not the answer: go on listening */
    EXCHANGE_WORKS,   /* the rest is too slow for the loop: call exchange_work, on any thread */
    EXCHANGE_IS_DONE, /* take the response */
} ExchangeNeed;

/* Copies what it needs of the request. Pair with exchange_free, which may come at any point but
 * during exchange_work. */
Exchange *exchange_new(const Request *request);
void exchange_free(Exchange *exchange);

ExchangeNeed exchange_need(const Exchange *exchange);

/* Whether it may hold megabytes, so that few such should be under way at once. It never changes. */
bool exchange_is_heavy(const Exchange *exchange);

/* Appends an encoded message. The exchange then waits. */
void exchange_ask(Exchange *exchange, Buffer *question);

/* Takes any number of whole messages. */
void exchange_hear(Exchange *exchange, const uint8_t *bytes, size_t length);

/* Leaves it done. */
void exchange_work(Exchange *exchange);

/* The caller now owns it. */
Response exchange_take_response(Exchange *exchange);
