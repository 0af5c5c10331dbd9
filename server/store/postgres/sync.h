/* What the servers of a cluster tell each other, through its database. */
#pragma once

#include "server/store/tables.h"

StoreTask sync_run;

/* Saves the job's notice, if it has one. */
StoreTask sync_send_notice;
