#include "base/deadlines.h"

#include "base/memory.h"

static HeapEntry at(const Deadlines *deadlines, size_t position) {
    return deadlines->heap[position - 1];
}

static void put(Deadlines *deadlines, size_t position, HeapEntry entry) {
    deadlines->heap[position - 1] = entry;
    entry.deadline->position = position;
}

/* Moves the hole at `position` up or down to where `entry` belongs. */
static void settle(Deadlines *deadlines, size_t position, HeapEntry entry) {
    for (; position > 1 && at(deadlines, position / 2).due > entry.due; position /= 2)
        put(deadlines, position, at(deadlines, position / 2));

    for (size_t child = position * 2; child <= deadlines->count; child = position * 2) {
        if (child < deadlines->count && at(deadlines, child + 1).due < at(deadlines, child).due)
            child++;
        if (at(deadlines, child).due >= entry.due)
            break;
        put(deadlines, position, at(deadlines, child));
        position = child;
    }
    put(deadlines, position, entry);
}

void deadlines_set(Deadlines *deadlines, Deadline *deadline, Millis due) {
    if (!deadline_is_set(deadline)) {
        deadlines->heap =
            mem_grow(deadlines->heap, deadlines->count, &deadlines->capacity, sizeof(HeapEntry));
        deadline->position = ++deadlines->count;
    }
    deadline->due = due;
    settle(deadlines, deadline->position, (HeapEntry){due, deadline});
}

void deadlines_cancel(Deadlines *deadlines, Deadline *deadline) {
    if (!deadline_is_set(deadline))
        return;
    HeapEntry last = at(deadlines, deadlines->count--);
    if (last.deadline != deadline)
        settle(deadlines, deadline->position, last);
    deadline->position = 0;
}

void deadlines_postpone_all(Deadlines *deadlines, Millis span) {
    for (size_t i = 0; i < deadlines->count; i++) {
        HeapEntry *entry = &deadlines->heap[i];
        entry->deadline->due = entry->due += earliest(span, NEVER - entry->due);
    }
}

Millis deadlines_next(const Deadlines *deadlines) {
    return deadlines->count ? at(deadlines, 1).due : NEVER;
}

void deadlines_run(Deadlines *deadlines, Millis now) {
    while (deadlines->count && at(deadlines, 1).due <= now) {
        Deadline *deadline = at(deadlines, 1).deadline;
        deadlines_cancel(deadlines, deadline);
        deadline->expire(deadline->owner);
    }
}

void deadlines_free(Deadlines *deadlines) {
    free(deadlines->heap);
    *deadlines = (Deadlines){0};
}
