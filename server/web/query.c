#include "server/web/query.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

static const HttpRefusal TOO_MANY = {400, "bad_parameter",
                                     "a request can have at most 16 parameters"};
static const HttpRefusal TOO_LONG = {400, "bad_parameter",
                                     "a path or a parameter can have at most 512 bytes"};
static const HttpRefusal NOT_PLAIN = {
    400, "bad_parameter", "a path or a parameter must be UTF-8, with no control character"};
static const HttpRefusal BAD_ESCAPE = {
    400, "bad_parameter", "a % must have two hexadecimal digits after it: write a % itself as %25"};

HttpRefusal query_objection_to_target(const char *target, size_t length) {
    size_t separators = 0;
    for (const char *at = target, *end = target + length; at < end; at++) {
        separators += *at == '&' || *at == ';';
        if (*at != '%')
            continue;
        if (end - at < 3 || !isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
            return BAD_ESCAPE;
        if (at[1] == '0' || at[1] == '1')
            return NOT_PLAIN;
    }
    return separators > MOST_PARAMETERS ? TOO_MANY : (HttpRefusal){0};
}

static bool copy_plain(WebQuery *query, char *copy, const char *text, size_t length) {
    if (query->refusal.status)
        return false;
    if (length > MOST_PARAMETER_BYTES)
        query->refusal = TOO_LONG;
    else if (memchr(text, '\0', length) || !text_is_plain(text, length))
        query->refusal = NOT_PLAIN;
    else
        memcpy(copy, text, length);
    return !query->refusal.status;
}

void query_set_path(WebQuery *query, const char *path, size_t length) {
    copy_plain(query, query->path, path, length);
    query->request.path = query->path;
}

void query_add(WebQuery *query, const char *parameter, size_t length) {
    Request *request = &query->request;
    if (length == 0)
        return;
    if (request->parameter_count == MOST_PARAMETERS) {
        query->refusal = TOO_MANY;
        return;
    }
    char *name = query->parameters[request->parameter_count];
    if (!copy_plain(query, name, parameter, length))
        return;
    char *value = name + strcspn(name, "=");
    if (*value)
        *value++ = '\0';
    request->parameters[request->parameter_count].name = name;
    request->parameters[request->parameter_count++].value = value;
}

const char *query_get(const WebQuery *query, const char *name) {
    for (size_t i = 0; i < query->request.parameter_count; i++)
        if (strcmp(query->request.parameters[i].name, name) == 0)
            return query->request.parameters[i].value;
    return NULL;
}
