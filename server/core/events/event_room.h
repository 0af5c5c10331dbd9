/* An event room is for one game of an event. It has no host, and closes after that game. */
#pragma once

#include "server/core/events/live.h"

/* The room's `policy_data`. */
typedef struct {
    LiveEvent *live;
    SlotId slot; /* in the event's `rooms` */
    uint32_t stage;
    Token run;
    uint32_t facts_at_start; /* Until this many are saved, a restart knows nothing of the game. */
} EventRoom;

Room *event_room_open(LiveEvent *live, uint32_t stage);

/* Closes the rooms whose games the event has declared void. */
void event_rooms_close_interrupted(LiveEvent *live);

/* Returns NULL for any other kind of room. */
EventRoom *event_room_of(const Room *room);

/* Returns the room in which this stage is awaited or being played, or NULL. */
Room *event_room_find(const LiveEvent *live, uint32_t stage);
