/* One connection of the load: a racer, a spectator, or someone who only stays connected. */
#pragma once

#include "client/bench/load_racer.h"
#include "client/io/link.h"
#include "protocol/room_code.h"

/* What the members of one room share. */
typedef struct {
    uint32_t number;
    RoomCode code; /* empty until its host has made it */
    const LoadRacer *racers[MAX_RACERS];
} Party;

typedef enum { MEMBER_HOST, MEMBER_RACER, MEMBER_SPECTATOR, MEMBER_IDLER } LoadClientKind;

typedef struct {
    const LoadPlan *plan;
    LoadReport *report;
    uv_loop_t *loop;
    void (*on_settled)(void *owner); /* one more has taken its place */
    void (*on_error)(void *owner, const char *sentence);
    void *owner;
} LoadContext;

/* Set the first five members, and leave the rest zero. */
typedef struct {
    const LoadContext *shared;
    LoadClientKind kind;
    Party *party;         /* NULL for an idler */
    uint32_t turn, turns; /* its place among its like, by which their work is spread in time */
    Client client;
    Link *link;
    bool is_settled;
    bool is_lost;
    LoadRacer *strides; /* NULL unless it races */
    Optional known[MAX_RACERS];
} Member;

/* Connects, and goes to its place. Pair with member_leave, and once the loop has ended with
 * member_free. Neither callback is called from inside these. */
void member_arrive(Member *member);
void member_leave(Member *member);
void member_free(Member *member);

/* For a host: races follow one another from now on. */
void member_start_races(Member *member);

/* Takes no further step. Returns how many still wait for an answer. */
size_t member_stop(Member *member);
