/* A heap of deadlines that live inside their owners, so one timer can serve them all. */
#pragma once

#include "base/common.h"

/* Set `expire` and `owner`, and leave the rest zero. */
typedef struct {
    void (*expire)(void *owner);
    void *owner;
    Millis due;
    size_t position; /* in the heap, from 1; 0 while not set */
} Deadline;

/* The heap has its own copy of each time, so that sorting it stays in one array. */
typedef struct {
    Millis due;
    Deadline *deadline;
} HeapEntry;

/* All zeroes is an empty heap. */
typedef struct {
    HeapEntry *heap;
    size_t count;
    size_t capacity;
} Deadlines;

static inline bool deadline_is_set(const Deadline *deadline) {
    return deadline->position != 0;
}

/* Adds the deadline, or moves it. Its owner must cancel it before freeing it. */
void deadlines_set(Deadlines *deadlines, Deadline *deadline, Millis due);
void deadlines_cancel(Deadlines *deadlines, Deadline *deadline);

void deadlines_postpone_all(Deadlines *deadlines, Millis span);

/* Returns NEVER if no deadline is set. */
Millis deadlines_next(const Deadlines *deadlines);

/* Expires all that are due, earliest first. An `expire` callback may set and cancel deadlines. */
void deadlines_run(Deadlines *deadlines, Millis now);

void deadlines_free(Deadlines *deadlines);
