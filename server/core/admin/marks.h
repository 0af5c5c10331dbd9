/* What the host has put on names and addresses: bans, mutes and roles. */
#pragma once

#include "server/core/state.h"

/* Copies the mark, in the place of any of its kind on the same subject. */
void marks_put(Server *server, const Mark *mark);

/* Returns whether there was one in force. */
bool marks_remove(Server *server, MarkKind kind, const char *subject);

/* NULL unless one is in force. */
const Mark *marks_find(const Server *server, MarkKind kind, const char *subject);

/* Walks those in force from `*cursor` = 0 until NULL. */
const Mark *marks_next(const Server *server, MarkKind kind, size_t *cursor);

void marks_free(Server *server);

/* "you are banned until ...: reason", for a `what` such as "you are banned". */
Problem mark_explain(const Mark *mark, const char *what);

typedef enum { AUTHORITY_NONE, AUTHORITY_ORGANISER, AUTHORITY_ADMIN } Authority;

Authority authority_of(const Player *player);

/* NULL for none. */
const char *authority_name(Authority authority);
