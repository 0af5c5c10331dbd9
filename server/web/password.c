#include "server/web/password.h"

#include <strings.h>

#include "net/loop.h"
#include "server/web/api/response.h"

enum { COOKIE_LASTS_S = 30 * SECONDS_IN_A_DAY };

static const HttpRefusal NEEDED = {
    401, "server_password_needed",
    "this server needs its password: load the page again, or send it as a bearer token"};
static const HttpRefusal WRONG = {401, "wrong_server_password",
                                  "that is not this server's password"};
static const HttpRefusal TOO_MANY = {
    429, "too_many_guesses", "too many wrong passwords have come from your address: wait a while"};

static Token derive(const WebConfig *config, const char *from) {
    Buffer text = {0};
    buffer_printf(&text, "%s/cookie/%s", config->secret.text, from);
    Token derived = token_from_text(buffer_text(&text));
    buffer_free(&text);
    return derived;
}

/* Servers on one host share their cookies, so each has a name of its own. The value changes with
 * the password. */
static Token cookie_name(const WebConfig *config) {
    return derive(config, "");
}

static bool has_cookie(const WebConfig *config, const HttpRequest *request) {
    const char *given = request_cookie(request, cookie_name(config).text);
    return given && secrets_match(given, derive(config, config->password).text) &&
           (!request->websocket_key || proxy_is_same_origin(config, request));
}

/* With no path, the cookie is for the folder that holds /enter, even under a proxy's prefix. */
static void send_cookie(const WebConfig *config, HttpConnection *connection) {
    Response response = {200, "text/plain; charset=utf-8"};
    snprintf(response.cookie, sizeof response.cookie, "%s=%s; Max-Age=%d; HttpOnly; SameSite=Lax%s",
             cookie_name(config).text, derive(config, config->password).text, COOKIE_LASTS_S,
             http_visitor(connection)->used_https ? "; Secure" : "");
    buffer_add_text(&response.body, "ok\n");
    http_respond(connection, response);
}

static void send_form(HttpConnection *connection) {
    const Asset *form = asset_at("/password.html");
    Response response = {401, asset_content_type(form)};
    buffer_append(&response.body, form->bytes, form->length);
    http_respond(connection, response);
}

/* Once an address has guessed too often, even the right password is not looked at. */
static const HttpRefusal *check_token(const WebConfig *config, AddressUsage *usage,
                                      const char *authorization) {
    static const char SCHEME[] = "Bearer ";
    RateLimit limit = config->limits.per_address[ALLOW_GUESSES];
    if (strncasecmp(authorization, SCHEME, strlen(SCHEME)) != 0)
        return &NEEDED;
    if (usage && !rate_has_one_left(&usage->rates[ALLOW_GUESSES], limit, loop_now()))
        return &TOO_MANY;
    if (secrets_match(authorization + strlen(SCHEME), config->password))
        return NULL;
    if (usage)
        rate_charge(&usage->rates[ALLOW_GUESSES], limit, 1, loop_now());
    return &WRONG;
}

/* The scripts and styles are the same on every server, and the form needs them. */
static bool is_public(const HttpRequest *request) {
    const Asset *asset = asset_at(request->target.path);
    return !request->websocket_key &&
           ((asset && asset != asset_at("/")) || strcmp(request->target.path, "/healthz") == 0);
}

bool password_admits(const WebConfig *config, HttpConnection *connection,
                     const HttpRequest *request) {
    const char *path = request->target.path;
    if (!config->password[0] || is_public(request))
        return true;
    const HttpRefusal *refusal =
        has_cookie(config, request)
            ? NULL
            : check_token(config, http_address_usage(connection), request->authorization);
    if (!refusal && strcmp(path, "/enter") != 0)
        return true;
    if (!refusal)
        send_cookie(config, connection);
    else if (asset_at(path))
        send_form(connection);
    else if (!request->bad_target && !request_is_for_api(request) && request_is_for_page(request))
        http_respond(connection, response_redirect_to_page(&request->target));
    else
        http_refuse(connection, refusal);
    return false;
}
