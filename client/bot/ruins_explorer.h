/* The explorer bot in the ruins. It does as it is told, and stops to report whatever is new. */
#pragma once

#include "client/core/client.h"

typedef struct {
    Act act; /* It comes before the orders. Its verb is NULL if there is none. */
    bool awaits_outcome;
    Orders orders;
    size_t done;
    bool report_due;
    char remark[160]; /* said before the next report */
} RuinsExplorer;

/* These work like those of the classic explorer, in partner.h. */
void ruins_explorer_restart(RuinsExplorer *explorer);
void ruins_explorer_take_chat(RuinsExplorer *explorer, const CoopGame *coop, const char *text);
void ruins_explorer_take_scene(RuinsExplorer *explorer, const CoopGame *coop, const Scene *scene);
bool ruins_explorer_act(RuinsExplorer *explorer, Client *client, Buffer *speech);
