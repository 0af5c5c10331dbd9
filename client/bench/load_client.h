/* One connection of the load: a racer, a spectator, or someone who only stays connected. */
#pragma once

#include "client/bench/load_racer.h"
#include "client/bench/wheel.h"
#include "protocol/room_code.h"

/* What the clients in one room share. */
typedef struct {
    uint32_t number;
    bool times_ages;
    RoomCode code; /* empty until its host has made it */
    const LoadRacer *racers[MAX_RACERS];
} LoadRoom;

typedef enum { LOAD_HOST, LOAD_RACER, LOAD_SPECTATOR, LOAD_IDLER } LoadClientKind;

typedef struct {
    const LoadPlan *plan;
    LoadReport *report;
    uv_loop_t *loop;
    Wheel *wheel;
    void (*on_settled)(void *owner); /* One more client is in its room, or connected. */
    void (*on_error)(void *owner, const char *sentence);
    void (*on_lost)(void *owner); /* A racer has lost their connection. */
    void (*on_back)(void *owner); /* That racer has had a step answered again. */
    void *owner;
} LoadContext;

/* Set the first five members, and leave the rest zero. */
typedef struct {
    const LoadContext *shared;
    LoadClientKind kind;
    LoadRoom *room;     /* NULL for an idler */
    uint32_t index, of; /* Its number among clients of its kind spreads out their work. */
    WheelTimer timer;   /* It holds the link. */
    bool is_settled;
    bool is_lost;
    bool is_missed;   /* from on_lost until on_back */
    LoadRacer *racer; /* NULL unless it races */
    Client client;
    Optional known[MAX_RACERS];
} LoadClient;

/* Connects, and goes to its place. Pair with load_client_leave, and once the loop has ended with
 * load_client_free. No callback is called from inside these. */
void load_client_connect(LoadClient *self);
void load_client_leave(LoadClient *self);
void load_client_free(LoadClient *self);

/* Makes a host start one race after another. */
void load_client_start_races(LoadClient *self);

/* Takes no further step. Returns how many still wait for an answer. */
size_t load_client_stop(LoadClient *self);
