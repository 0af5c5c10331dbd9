/* The message that an organiser sends to one entrant, with each way in that the server has. */
#pragma once

#include "client/io/request.h"
#include "protocol/json/json.h"

typedef struct {
    const Address *server; /* as it was dialled */
    Buffer lobby_url;      /* empty unless browsers can play */
} Inviter;

/* If the web's address is still needed, asks for it and returns true. Give the answer to
 * inviter_take_link. */
bool inviter_asks_for_link(const Inviter *inviter, Client *client);
void inviter_take_link(Inviter *inviter, const WebLink *link);

/* Returns NULL unless browsers can play. With an entry, the link also has its name and code. */
json_t *inviter_link(Inviter *inviter, const char *id, const RosterEntry *entry);

/* Returns the whole message as a JSON string. */
json_t *inviter_message(Inviter *inviter, const Client *client, const EventPlan *plan,
                        const EventCreated *event, const RosterEntry *entry);

/* Writes each object's `text` to a private file that is named for its position and its `name`. */
bool invitations_write(const char *folder, const json_t *messages, Problem *problem);
