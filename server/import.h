/* --import-records: copies a data directory's records and keys into the database. */
#pragma once

#include "server/settings.h"

/* It writes nothing in the directory. */
bool import_records(const Config *config, const char *directory, Problem *problem);
