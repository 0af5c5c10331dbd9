/* The names in use on the server just now. One account may use its name on several connections. */
#pragma once

#include "base/name.h"
#include "server/core/state.h"

struct NameUse {
    char *key;
    uint32_t holders;
    const Player *guest; /* who has it without a claim, if anyone does */
};

/* NULL while nobody uses the name. */
const NameUse *names_find(const Server *server, const char *name);

/* Pair with names_release. */
NameUse *names_hold(Server *server, const char *name);
void names_release(Server *server, NameUse *use);

/* Makes `name` the first of "Ann 2", "Ann 3"... that is not in use, from `*number` on. */
void names_number(Server *server, const char *stem, uint32_t *number, char name[NAME_SIZE]);

/* What those without a name are called. With or without a number, it can never be claimed. */
const char *names_anonymous(bool bot);
bool names_is_anonymous(const char *name);
