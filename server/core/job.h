/* Making a room's maze away from the loop. server.h has the side that the pump sees. */
#pragma once

#include "server/core/state.h"

/* Queues the room's next maze, drawing a secret seed unless the host chose one. A job that comes
 * back while it is still `room->job` goes to phases_maze_built; any other is freed. */
MazeJob *maze_job_submit(Room *room);

void maze_job_free(MazeJob *job);
