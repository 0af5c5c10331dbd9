/* The real server core and store under a fake clock, with a few connections. A connection may have
 * a real client at its end, which answers pings and plays, so that games get finished. */
#pragma once

#include "client/bot/bot.h"
#include "client/bot/partner.h"
#include "server/store/store.h"
#include "tests/fuzz/compose.h"

enum { RIG_LINES = 6 };

typedef struct {
    SlotId peer; /* 0 while it is not connected */
    Remote remote;
    bool is_secure;
    bool has_client;
    Client client;
    Planner planner;
    Partner partner;
    Millis wakes_at;
} RigLine;

typedef struct {
    Server *server;
    Store *store;
    ServerRecords records;
    Millis now;
    uint64_t date_offset_ms;
    RigLine lines[RIG_LINES];
    Heard heard;

    bool worker_is_slow, disk_is_slow; /* then only rig_work and rig_work_disk get jobs done */
    MazeJob *job;
    StoreQueue waiting;
    uint32_t starts;
    uint32_t turns_left, cells_left; /* these keep one input quick */
} Rig;

/* rig_free first lets everyone go, and checks that nothing of theirs stays. */
Rig *rig_new(void);
void rig_free(Rig *rig);

/* Ends the server, and starts another on the same store. A crash loses what was not yet saved. */
void rig_restart(Rig *rig, bool crash);

/* Both replace whatever was on the line. `name` and `admin_token` may be NULL. */
void rig_connect(Rig *rig, RigLine *line, const Remote *remote);
void rig_add_client(Rig *rig, RigLine *line, const char *name, const char *admin_token, bool plays);

/* A client will dial again. */
void rig_cut(Rig *rig, RigLine *line);

void rig_work(Rig *rig);
void rig_work_disk(Rig *rig);
void rig_protect_disk(Rig *rig, bool read_only);

/* Lets time pass, from one deadline to the next. With 0, it does what is due. */
void rig_run(Rig *rig, Millis duration);
