/* What a moderator does to runs and reports, and how a player reports. */
#pragma once

#include "server/core/admin/admin.h"

/* The first is for striking, restoring and approving, and the second for the two lists. */
AdminHandler handle_admin_judge, handle_admin_review, handle_admin_dismiss;
Handler handle_file_report;

/* Queues a job of the request being handled, with its entry for the audit log. */
StoreJob *moderation_request(Peer *peer, StoreJobKind kind, const char *target, const char *detail);

/* Cleans a name that was typed, or refuses the request. */
bool moderation_read_name(Peer *peer, const char *typed, char name[NAME_SIZE]);

/* Returns the name's key, in the pool. */
const char *moderation_key(const char *name, Pool *pool);

/* Has the store go on working the ratings out again, a step at a time, until it is done. */
void moderation_continue_rerating(Admin *admin);
