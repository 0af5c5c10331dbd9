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
    if (room->rival_count > 0)
        job->rivals =
            rival_plan_begin(room->rivals, room->rival_count, settings_rules(&room->settings),
                             random_token(&room->runtime->random));
    enqueue(room->table, job);
    return job;
}

void maze_job_free(MazeJob *job) {
    setup_free(&job->setup);
    rival_plan_free(&job->rivals);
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

static bool needs_rivals(const MazeJob *job) {
    return job->setup.search.status == SEARCH_FOUND && !rival_plan_is_done(&job->rivals);
}

void maze_job_run(MazeJob *job) {
    if (job->setup.search.status == SEARCH_GOING)
        setup_continue(&job->setup, NULL);
    if (needs_rivals(job))
        rival_plan_continue(&job->rivals, &job->setup.search.maze);
}

/* A long search goes to the back of the queue after each slice, so it holds up no other room. */
Room *maze_job_finish(RoomTable *rooms, MazeJob *job) {
    Room *room = room_waiting_for(rooms, job);
    if (!room)
        maze_job_free(job);
    else if (job->setup.search.status == SEARCH_GOING || needs_rivals(job))
        enqueue(rooms, job);
    else
        return room;
    return NULL;
}
