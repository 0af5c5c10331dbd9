/* A running server: its loop, its signals, and what it tells the host. */
#pragma once

#include "server/config.h"
#include "server/io/data_directory.h"

/* Runs until it is stopped, and fails if it could not start or could not save.
 * `store` is NULL, and the directory not held, when nothing is kept. */
bool program_serve(Config *config, const Arguments *arguments, const DataDirectory *directory,
                   Store *store, Problem *problem);

/* The configured certificate, or else the server's own, which is made if `may_make`. It may be left
 * empty. Pair with certificate_free. */
bool program_certificate(const Config *config, bool may_make, Certificate *certificate,
                         Problem *problem);
