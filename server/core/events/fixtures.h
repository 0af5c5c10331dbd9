/* Rooms that are for one game of an event. They have no host, and close after it. The hooks below
 * are for such rooms only. */
#pragma once

#include "server/core/events/live.h"

/* The room in which that stage is awaited or being played, or NULL. */
Room *fixture_room(const LiveEvent *live, uint32_t stage);

RoomEvent fixture_describe(const Room *room, StageName *title);

/* Whether it has the racers to start with by itself. */
bool fixture_is_ready(const Room *room);

void fixture_begin_maze(const Room *room, Setup *setup);

/* At the end of the countdown. An attempt counts from go, so go waits until it is on the disk:
 * phases_hurry follows. */
bool fixture_begin(Room *room, Problem *problem);

/* Records a game that is over. phases_saved follows. */
void fixture_end(Room *room, const Replay *replay, const Buffer *journal);

/* The start was called off. */
void fixture_call_off(Room *room);

/* The room is closing. */
void fixture_release(Room *room);
