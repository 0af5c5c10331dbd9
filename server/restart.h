/* Running the server's program again in the same process, so that a supervisor sees no change. */
#pragma once

#include "server/settings.h"

/* Call first. An upgrade will replace the file, and the path cannot be found afterwards. */
void restart_note_program(void);

/* A port of 0 takes the one that it had before a restart, since clients will dial that. */
void restart_take_ports(Config *config);
void restart_keep_ports(uint16_t game, uint16_t web, uint16_t ssh);

/* Whether the program's file is there to be run. */
bool restart_check_program(Problem *problem);

/* From now on SIGTERM and SIGUSR1 cut nothing short. They only call a restart off. */
void restart_defer_stops(void);

/* Returns only on failure, or with true if the restart was called off. */
bool restart_run(char **arguments, Problem *problem);
