#include "runner.h"

#include "base/memory.h"
#include "maze/solve.h"
#include "messages.h"
#include "net/loop.h"

static Micros now_us(void) {
    return uv_hrtime() / 1000;
}

static bool is_host(const Runner *runner) {
    return runner->number < runner->field->rooms;
}

static void report_error(void *owner, const char *reason) {
    const Runner *runner = owner;
    runner->field->on_error(runner->field->owner, reason);
}

static bool can_step(const Runner *runner) {
    return !runner->field->has_stopped && runner->socket.conn &&
           runner->route_taken < runner->route_length &&
           runner->sent - runner->answered < MOST_IN_FLIGHT;
}

/* A step is stamped with the time that it was due, so a late one still keeps the pace. */
static void send_step(Runner *runner) {
    RouteStep step = runner->route[runner->route_taken++];
    uint32_t seq = runner->sent++, stamp = (uint32_t)(runner->next_step_at - runner->go_at);
    runner->next_step_at += runner->field->step_ms;
    runner->field->unanswered++;
    runner->in_flight[seq % MOST_IN_FLIGHT] = (SentStep){now_us(), step.leads_to};
    messages_send_move(&runner->socket, seq, step.direction, stamp);
}

static void send_due_steps(uv_timer_t *timer) {
    Runner *runner = timer->data;
    for (Millis now = loop_now(); can_step(runner) && runner->next_step_at <= now;)
        send_step(runner);
    loop_set_timer(timer, send_due_steps, can_step(runner) ? runner->next_step_at : NEVER);
}

static void plan_route(Runner *runner, const Maze *maze) {
    uint32_t *distances = maze_distances(maze, maze->exit);
    Cell cell = maze->start;
    runner->route_taken = 0;
    runner->route_length = distances[cell] == UNREACHABLE ? 0 : distances[cell];
    free(runner->route);
    runner->route = mem_array(runner->route_length, sizeof(RouteStep));
    for (uint32_t i = 0; i < runner->route_length; i++) {
        Direction direction = maze_way_nearer(maze, distances, cell);
        cell = maze_neighbour(maze, cell, direction);
        runner->route[i] = (RouteStep){direction, cell};
    }
    free(distances);
    if (runner->route_length == 0)
        report_error(runner, "a maze has no route");
}

/* The first moment of the runner's own phase that is a whole step or more after go. */
static Millis first_step_at(const Runner *runner) {
    uint32_t step_ms = runner->field->step_ms;
    Millis phase = (Millis)runner->number * step_ms / runner->field->runners;
    Millis soonest = runner->go_at + step_ms;
    return soonest + (phase + step_ms - soonest % step_ms) % step_ms;
}

static void take_go(Runner *runner, const Maze *maze) {
    Field *field = runner->field;
    if (!runner->route)
        field->on_first_go(field->owner);
    else if (is_host(runner))
        field->races++;
    runner->go_at = loop_now();
    runner->next_step_at = first_step_at(runner);
    plan_route(runner, maze);
    send_due_steps(&runner->timer);
}

static void take_answer(Runner *runner, const News *answer) {
    Field *field = runner->field;
    if (runner->answered == runner->sent || answer->seq != runner->answered) {
        report_error(runner, "an answer came out of turn");
        return;
    }
    bool was_waiting = runner->sent - runner->answered == MOST_IN_FLIGHT;
    SentStep step = runner->in_flight[runner->answered++ % MOST_IN_FLIGHT];
    field->unanswered--;
    if (answer->kind == NEWS_REFUSAL) {
        report_error(runner, answer->reason);
    } else if (answer->cell != step.leads_to) {
        report_error(runner, "a step led to the wrong cell");
    } else {
        Micros now = now_us();
        timings_add(&field->acks, now, now - step.sent_at);
        field->moves++;
    }
    if (was_waiting)
        send_due_steps(&runner->timer);
}

static void on_message(void *owner, const uint8_t *bytes, size_t length) {
    Runner *runner = owner;
    News news = messages_read(bytes, length);
    switch (news.kind) {
    case NEWS_NOTHING:
        break;
    case NEWS_ADMITTED:
        messages_confirm_join(&runner->socket);
        break;
    case NEWS_SEATED:
        runner->field->on_seated(runner->field->owner);
        break;
    case NEWS_GO:
        take_go(runner, &news.maze);
        maze_free(&news.maze);
        break;
    case NEWS_ACK:
    case NEWS_REFUSAL:
        take_answer(runner, &news);
        break;
    case NEWS_TROUBLE:
        report_error(runner, news.reason);
        break;
    }
}

static void on_reserved(void *owner, RoomId room, const char *websocket_path) {
    Runner *runner = owner;
    runner->room = room;
    websocket_open(&runner->socket, runner->field->loop, runner->field->port, websocket_path);
}

void runner_arrive(Runner *runner, Field *field, uint32_t number, const Runner *host) {
    *runner = (Runner){
        .field = field,
        .number = number,
        .matchmaking = {.on_reserved = on_reserved, .on_failed = report_error, .owner = runner},
        .socket = {.on_message = on_message, .on_lost = report_error, .owner = runner},
    };
    uv_timer_init(field->loop, &runner->timer);
    runner->timer.data = runner;
    /* First races of every length keep the rooms from all making their next maze at once. */
    if (is_host(runner))
        matchmaking_create(&runner->matchmaking, field->loop, field->port, field->step_ms,
                           (number + 1.0) / field->rooms);
    else
        matchmaking_join(&runner->matchmaking, field->loop, field->port, host->room);
}

void runner_start_races(Runner *host) {
    messages_send_start(&host->socket);
}

void runner_leave(Runner *runner) {
    matchmaking_cancel(&runner->matchmaking);
    websocket_close(&runner->socket);
    loop_close_handle(&runner->timer);
    free(runner->route);
}
