#include "server/web/api/parameters.h"

#include <string.h>

#include "base/text.h"
#include "protocol/bodies.h"
#include "server/web/api/response.h"

/* Returns where to write the reason. */
static Problem *reject(Parameters *parameters) {
    parameters->is_wrong = true;
    return &parameters->problem;
}

static const char *find(Parameters *parameters, const char *name) {
    const Request *request = parameters->request;
    const char *found = NULL;
    for (size_t i = 0; i < request->parameter_count; i++) {
        const char *value = request->parameters[i].value;
        if (strcmp(request->parameters[i].name, name) != 0 || !value || !*value)
            continue;
        if (found)
            problem_set(reject(parameters), "%s is given more than once", name);
        found = value;
    }
    return found;
}

static void add_to_link(Parameters *parameters, const char *name, const char *value) {
    buffer_printf(parameters->link_query, "%s=", name);
    url_add_escaped(parameters->link_query, value, "");
    buffer_add_text(parameters->link_query, "&");
}

const char *parameters_text(Parameters *parameters, const char *name, size_t most_bytes) {
    const char *value = find(parameters, name);
    if (!value)
        return NULL;
    if (strlen(value) > most_bytes || !text_is_plain(value, strlen(value))) {
        problem_set(reject(parameters),
                    "%s must be UTF-8 text of up to %zu bytes, with no control characters", name,
                    most_bytes);
        return NULL;
    }
    add_to_link(parameters, name, value);
    return pool_text(parameters->pool, value);
}

static Optional read_number(Parameters *parameters, const char *name, uint32_t least,
                            uint32_t most) {
    const char *value = find(parameters, name);
    uint32_t number;
    if (value && text_to_number(value, &number) && number >= least && number <= most)
        return some(number);
    if (value)
        problem_set(reject(parameters), "%s must be a whole number from %u to %u, not '%.40s'",
                    name, least, most, value);
    return (Optional){0};
}

Optional parameters_number(Parameters *parameters, const char *name) {
    Optional number = read_number(parameters, name, 0, INT32_MAX);
    if (number.set)
        buffer_printf(parameters->link_query, "%s=%u&", name, number.value);
    return number;
}

bool parameters_flag_or(Parameters *parameters, const char *name, bool usual) {
    const char *value = find(parameters, name);
    bool flag = usual;
    Problem unused;
    if (value && !text_to_flag(value, &flag, &unused))
        return problem_set(reject(parameters), "%s must be true or false, not '%.40s'", name,
                           value);
    if (flag != usual)
        add_to_link(parameters, name, flag ? "true" : "false");
    return flag;
}

Paging parameters_paging(Parameters *parameters) {
    uint32_t offset = read_number(parameters, "offset", 0, INT32_MAX).value;
    return (Paging){offset,
                    value_or(read_number(parameters, "limit", 1, ROWS_PER_PAGE), ROWS_PER_PAGE)};
}
