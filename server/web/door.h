/* Accepts connections, and holds each until its first request has come. So one that is refused or
 * silent costs libwebsockets nothing, and what that would refuse without a word gets a reason. */
#pragma once

#include "server/web/state.h"

/* Whether or not it succeeds, pair with door_close. */
bool door_open(Web *web, const Address *address, Problem *problem);
void door_close(Web *web);
