/* Closes the web to those who do not know the server's password. A program gives it as a bearer
 * token with each request. A browser gives it once, at /enter, and gets a cookie. */
#pragma once

#include "server/web/http.h"

/* Returns whether the request may go on to its route. If not, it has been answered. */
bool password_admits(const WebConfig *config, HttpConnection *connection,
                     const HttpRequest *request);
