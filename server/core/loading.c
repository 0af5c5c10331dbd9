#include "server/core/loading.h"

#include "server/core/admin/marks.h"
#include "server/core/errands.h"
#include "server/core/events/live.h"

static void take_up(Server *server, StoreJob *job) {
    if (job->refusal) {
        server->load_problem = job->problem;
        return;
    }
    for (size_t i = 0; i < job->loaded.mark_count; i++)
        marks_put(server, &job->loaded.marks[i]);
    Problem problem;
    for (size_t i = 0; i < job->loaded.event_count; i++) {
        const StoredEvent *stored = &job->loaded.events[i];
        if (!live_restore(server, stored, &problem)) {
            problem_set(&server->load_problem,
                        "the database is damaged, and was left as it is: in "
                        "the event %s, %s",
                        stored->id, problem.text);
            return;
        }
    }
    for (size_t i = 0; i < server->event_count; i++)
        live_resume(server->events[i]);
}

void loading_begin(Server *server) {
    errand_send(server, STORE_LOAD, 0, take_up);
}

const char *server_load_problem(const Server *server) {
    return server->load_problem.text[0] ? server->load_problem.text : NULL;
}
