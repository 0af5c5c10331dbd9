#include "server/core/room/maze_job.h"

#include "base/memory.h"

static void enqueue(RoomTable *rooms, MazeJob *job) {
    job->next = NULL;
    *(rooms->first_maze_job ? &rooms->last_maze_job->next : &rooms->first_maze_job) = job;
    rooms->last_maze_job = job;
}

MazeJob *maze_job_submit(const Room *room) {
    MazeJob *job = MEM_NEW(MazeJob);
    job->room = room->id;
    job->date = runtime_date(room->runtime);
    room->policy->begin_maze(room, &job->setup);
    enqueue(room->table, job);
    return job;
}

void maze_job_free(MazeJob *job) {
    setup_free(&job->setup);
    free(job);
}

static Room *room_waiting_for(const RoomTable *rooms, const MazeJob *job) {
    Room *room = slots_get(&rooms->all, job->room);
    return room && room->maze_job == job ? room : NULL;
}

MazeJob *maze_job_take(RoomTable *rooms) {
    for (MazeJob *job; (job = rooms->first_maze_job); maze_job_free(job)) {
        rooms->first_maze_job = job->next;
        if (room_waiting_for(rooms, job))
            return job;
    }
    return NULL;
}

/* A long search goes to the back of the queue after each slice, so it holds up no other room. */
Room *maze_job_finish(RoomTable *rooms, MazeJob *job) {
    Room *room = room_waiting_for(rooms, job);
    if (!room)
        maze_job_free(job);
    else if (job->setup.search.status == SEARCH_GOING)
        enqueue(rooms, job);
    else
        return room;
    return NULL;
}
