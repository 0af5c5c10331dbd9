/* What the server promises about its records, however slow or broken its disk is. */
#pragma once

#include "tests/sim/world.h"

/* Call with each job that the store has done, before the server has it back. */
void check_store_job(World *world, const StoreJob *job);

/* Call with whole messages, at the moment when the server lets them go. */
void check_output(World *world, Wire *wire, const uint8_t *bytes, size_t length);

/* Whatever is held must be waiting for something that will come. */
void check_held_messages(World *world);

/* Call when the disk is idle. */
void check_nothing_counts_twice(World *world);

/* On success, pair with replay_free. */
bool find_stored_replay(World *world, const char *run, Replay *replay);
