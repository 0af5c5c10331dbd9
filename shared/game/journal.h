/* The inputs that a game accepted, in order: all that a replay needs beside the maze and the rules.
 * docs/reference/replays.md has the encoding, which takes one byte for a step at full pace. */
#pragma once

#include "game/game.h"

/* This is enough for over a million steps by each of eight racers. */
enum { JOURNAL_MAX_BYTES = 16 * 1024 * 1024 };

/* All zeroes is an empty journal. Free `bytes` when done. */
typedef struct {
    Buffer bytes;
    uint32_t racer; /* of the last input */
    bool overflowed;
} Journal;

/* Calls game_apply, and records the input if it is accepted. */
Verdict journal_apply(Journal *journal, Game *game, const Input *input);

/* Set the first three members, and leave the rest zero. */
typedef struct {
    const Buffer *bytes;
    uint32_t step_ms;
    uint32_t racer_count;
    size_t at;
    uint32_t racer;
    uint32_t stamps[MAX_RACERS];
    bool damaged;
} JournalReader;

/* Returns false at the end, or if the journal is damaged. Each input is safe for game_apply. */
bool journal_next(JournalReader *reader, Input *input);

/* When an input happened, on the race clock. */
static inline uint32_t input_moment(const Input *input) {
    return input->kind == INPUT_STEP ? input->step.stamp : input->elapsed_ms;
}
