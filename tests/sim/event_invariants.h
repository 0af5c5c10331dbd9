/* What must hold of events, across crashes too. The checker keeps its own list of their games. */
#pragma once

#include "tests/sim/world.h"

typedef struct EventChecker EventChecker;

EventChecker *event_checker_new(void);
void event_checker_free(EventChecker *event_checker);

/* Call after each thing that the server does. Go waits for the disk, and its maze is fresh. */
void event_checker_check_games(World *world);

/* The disk has failed to save some of that event, so its games may start without it. */
void event_checker_excuse_waiting_games(World *world, const char *event);

/* No message has an event's secret, or the seed of one of its mazes, until the close is saved. */
void event_checker_check_secrecy(World *world, const uint8_t *message, size_t size);
