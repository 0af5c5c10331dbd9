#include "server/web/agenda.h"

#include "net/loop.h"

/* The count is for chores that only ask for a write, whose cost comes later in the turn. */
enum { MOST_CHORES_OF_A_TURN = 16, LONGEST_TURN_NS = 250 * 1000 };

static void do_chores(uv_idle_t *idle) {
    Agenda *agenda = idle->data;
    uint64_t ends = uv_hrtime() + LONGEST_TURN_NS;
    for (size_t left = MOST_CHORES_OF_A_TURN; left > 0 && agenda->chores.first; left--) {
        Chore *chore = (Chore *)agenda->chores.first;
        waitlist_leave(&chore->spot);
        chore->run(chore->spot.owner);
        if (uv_hrtime() > ends)
            break;
    }
    if (!agenda->chores.first)
        uv_idle_stop(idle);
}

static void on_timer(uv_timer_t *timer);

/* A timer that has become too early is left alone, and finds nothing due. */
static void arm_timer(Agenda *agenda) {
    Millis due = deadlines_next(&agenda->deadlines);
    if (due < agenda->timer_due) {
        agenda->timer_due = due;
        loop_set_timer(&agenda->timer, on_timer, due);
    }
}

static void on_timer(uv_timer_t *timer) {
    Agenda *agenda = timer->data;
    deadlines_run(&agenda->deadlines, loop_now());
    agenda->timer_due = NEVER;
    arm_timer(agenda);
}

void agenda_open(Agenda *agenda, uv_loop_t *loop) {
    *agenda = (Agenda){.timer_due = NEVER};
    uv_idle_init(loop, &agenda->idle);
    uv_timer_init(loop, &agenda->timer);
    agenda->idle.data = agenda->timer.data = agenda;
}

void agenda_add(Agenda *agenda, Chore *chore) {
    waitlist_join(&agenda->chores, &chore->spot);
    uv_idle_start(&agenda->idle, do_chores);
}

void agenda_set(Agenda *agenda, Deadline *deadline, Millis due) {
    deadlines_set(&agenda->deadlines, deadline, due);
    arm_timer(agenda);
}

void agenda_cancel(Agenda *agenda, Deadline *deadline) {
    deadlines_cancel(&agenda->deadlines, deadline);
}

void agenda_close(Agenda *agenda) {
    loop_close_handle(&agenda->idle);
    loop_close_handle(&agenda->timer);
    deadlines_free(&agenda->deadlines);
}
