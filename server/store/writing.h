/* Private to the store: every transaction that writes begins here. */
#pragma once

#include "server/store/tables.h"

typedef enum {
    READS,
    MAY_WRITE,    /* It calls writing_begin_late when it finds that it must. */
    WRITES_OWN,   /* only rows that belong to this server */
    WRITES,       /* beside other servers, so it locks what it reads and then changes */
    WRITES_ALONE, /* while no other server changes the records */
} Access;

/* `run` is that of the game to be saved, or NULL. */
void writing_begin(Store *store, Access access, const char *run);

/* For a job that seldom writes, and so begins without a transaction. */
void writing_begin_late(Store *store);
