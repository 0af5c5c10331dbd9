/* The real server core, store and client cores, joined by fake pipes under one fake clock.
 * The invariants are checked after everything that happens. */
#pragma once

#include "client/bot/bot.h"
#include "client/bot/partner.h"
#include "protocol/delta.h"
#include "server/core/room/round.h"
#include "tests/sim/counts.h"
#include "tests/sim/disk.h"
#include "tests/sim/pipe.h"

enum { MAX_ACTORS = 12, MAX_WIRES = 64 };

static const Remote LOOPBACK = {"127.0.0.1", true};

#define ADMIN_TOKEN "the simulated host's token"

typedef struct World World;

/* A connection. Either end may be gone without the other knowing yet. */
typedef struct {
    Pipe to_server, to_client;
    SlotId peer;         /* 0 once the server has let go */
    struct Actor *actor; /* NULL once the client has let go */
    bool silent;         /* nothing gets through, not even a close */
    bool awaits_accept;  /* It was dialled while the server was stalled. */
    uint32_t restarts;   /* of the world, when it was dialled */
    uint32_t last_pong;
    uint32_t writes; /* by the server */
    DeltaReader deltas;
} Wire;

typedef struct Actor {
    World *world;
    bool alive;
    Client client;
    Planner planner;
    Partner partner;
    Token token; /* behind its name */
    Wire *wire;
    Millis clock_offset;
    Millis wakes_at;
    Millis one_way_delay;
    bool splits;
    bool unreachable;     /* dialing fails */
    bool reacts;          /* As a person does, it asks for a step no sooner than it sees the way. */
    bool was_refused;     /* a step of this race, which a restarted server may yet accept */
    bool cheats;          /* exempt from what only holds for honest clients */
    bool hops;            /* between rooms so fast that steps meant for one may reach the next */
    char last_reason[32]; /* of a `left` or a `notice` */
    char last_heard[CHAT_MAX_BYTES + 1]; /* from someone else */
    uint32_t lines_seen;                 /* of chat, its own too */
    Message answer;                      /* the last error, report or page of an event */
} Actor;

struct World {
    Random random;
    Millis now;
    ServerConfig config; /* for the next start */
    Server *server;      /* NULL while it is down */
    bool is_stalled;
    Millis awake_at;
    Disk disk;
    MazeJob *job; /* with the worker */
    Millis job_done_at;
    Millis job_duration;
    Actor actors[MAX_ACTORS];
    Wire wires[MAX_WIRES];
    size_t wires_used;
    struct Ledger *ledger;
    struct EventChecker *event_checker;
    uint32_t restarts;
    bool has_no_deltas; /* Its clients are served as released ones are. */
    uint64_t told; /* a hash of every message to a client, with deltas as what they stand for */
};

/* world_free first lets every client vanish, and checks that the server then holds nothing. */
World *world_new(const char *seed);
void world_free(World *world);

/* The server dies with all that is not yet on the disk, and later another starts on that disk.
 * In this and the next two, the clients run on. */
void world_crash(World *world, Millis downtime);

/* The server hands its rooms over, and later another starts. */
void world_restart(World *world, Millis downtime);

/* The server does not run, and then notices. */
void world_stall(World *world, Millis duration);

/* Any one of those three, for up to three seconds. */
void world_suffer(World *world);

/* `strategy` is NULL for someone who never moves. */
Actor *world_add(World *world, const char *strategy, Millis round_trip);

/* These add an actor who makes a room, or joins that of another, and says ready. */
Actor *world_host(World *world, const char *strategy, Millis round_trip, SettingsPatch settings);
Actor *world_guest(Actor *of, const char *strategy, Millis round_trip);

/* Adds someone who has the admin token, and never moves. */
Actor *world_admin(World *world);

/* Call before it dials. Actors with the same secret are one person; NULL is a guest. */
void actor_name(Actor *actor, const char *name, const char *secret);

/* Pings at once, even before the welcome. */
void actor_probe(Actor *actor);

/* The process ends with no goodbye. */
void actor_vanish(Actor *actor);

/* Both ends hear of it at once, and what was on the way is lost. */
void actor_cut(Actor *actor);
void actor_stall(Actor *actor, Millis duration);

/* Any one of the above, or a wire that goes silent, or a goodbye. */
void actor_suffer(Actor *actor);

void actor_send(Actor *actor, Message message);

/* Waits until it is online, and then for the answer, which lasts until the next. */
const Message *actor_ask(Actor *actor, Message question);

void world_run(World *world, Millis duration);

#define WORLD_RUN_UNTIL(world, condition)                            \
    for (Millis give_up_at = (world)->now + 300000; !(condition);) { \
        if ((world)->now > give_up_at)                               \
            fail_msg("never came true: %s", #condition);             \
        world_run(world, 1);                                         \
    }
