/* Making a room's maze and its rivals' steps is too slow for the loop, so a worker thread does it.
 */
#pragma once

#include "server/core/room/policy.h"

typedef struct MazeJob {
    struct MazeJob *next;
    SlotId room;
    Setup setup;
    RivalPlan rivals;
    Date date; /* when the job was made */
} MazeJob;

/* Queues a job for the room's next maze. To cancel it, clear `room->maze_job`. */
MazeJob *maze_job_submit(const Room *room);

/* Returns NULL if no job is waiting. Cancelled jobs are freed on the way. */
MazeJob *maze_job_take(RoomTable *rooms);

/* Does a little of the work, on a worker thread. */
void maze_job_run(MazeJob *job);

/* Takes a job back from its worker. Returns the job's room if the job is done and still wanted. */
Room *maze_job_finish(RoomTable *rooms, MazeJob *job);

void maze_job_free(MazeJob *job);
