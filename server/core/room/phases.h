/* A room's life, from opening to closing, as one state machine. Every phase has a deadline.
 *
 *   lobby -> preparing -> countdown -> racing -> results
 *     ^----------'------------'                     |    (cancelled, or no maze)
 *     ^----------^----------------------------------'    (deadline; rematch) */
#pragma once

#include "server/core/room/policy.h"

enum { REMATCH_COUNTDOWN_S = 3 };

/* A room lives until its last seat goes, so add a member at once. */
Room *room_open(RoomTable *rooms, const Settings *settings, const RoomPolicy *policy);

/* Sends everyone out with this reason, and frees the room. */
void room_close(Room *room, ErrorCode code, const char *sentence);

/* Starts a game if the room is between games and its policy says that it is ready. */
void phases_consider_start(Room *room);

/* Starts a game for every racer who is here: it orders the maze, and the countdown and go follow.
 * A game that has not reached go is dropped, and none may be under way. */
void phases_start(Room *room);

/* Gives up a time trial, in any phase, and begins the next with no countdown. */
void phases_restart(Room *room);

/* Call when the room's maze job has come back. */
void phases_maze_built(Room *room);

/* Cuts a countdown short. Does nothing in another phase. */
void phases_end_countdown(Room *room);

/* In a mode that pauses, pauses the game while a racer is away, and resumes it afterwards. */
void phases_follow_presence(Room *room);

/* Call when a racer has finished or given up. Sends the standings, or ends the game. */
void phases_racer_stopped(Room *room);

/* Stops a racer, or with INPUT_TIME_UP or INPUT_CANCEL all of them. This may end the game. Returns
 * false if it changed nothing. */
bool phases_stop_racer(Room *room, InputKind kind, uint32_t racer);

/* Takes the store's answer, and shows the results. `failure` is NULL if the game was saved. */
void phases_saved(Room *room, const char *failure);

/* Call when the round's clock has started again. */
void phases_reschedule(Room *room);

/* Puts a restored room in the lobby, or in the racing or results phase of its restored round. */
void phases_restore(Room *room, Phase phase);

/* Keeps the next race of a match from starting by itself. */
void phases_hold_match(Room *room);

/* Calls off a game that is being prepared, counted down or played. */
void phases_cancel(Room *room);

/* The rest are for a server that is stopping. */

/* Calls off a game that has not reached go. */
void phases_drain(Room *room);

/* Whether a connected racer is still running, or waiting for the results. */
bool phases_is_being_played(const Room *room);

/* Whether stopping now would take fresh results off someone's screen. */
bool phases_is_being_read(const Room *room);
