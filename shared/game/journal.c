#include "game/journal.h"

#include "game/settings.h"

/* An entry is one varint: a value, then a code in the lowest bits. Codes 0 to 3 are directions. */
enum { CODE_WAIT = 4, CODE_RACER, CODE_CLOCK, CODE_EVENT, CODE_BITS = 3 };

/* This is twice the longest game, which keeps the sums in the rules far from overflowing. */
enum { LATEST_MS = 2 * MAX_TIME_LIMIT_S * 1000 };

/* An event from this number on is an action. */
enum { FIRST_ACTION = 32 };

/* Their order is part of the replay format. */
static const Input EVENTS[] = {
    {INPUT_FORFEIT},
    {INPUT_LEAVE},
    {INPUT_LEVER, .open = AMBER},
    {INPUT_LEVER, .open = VIOLET},
    {INPUT_FLARE},
    {INPUT_TIME_UP},
    {INPUT_CANCEL},
    {INPUT_PAUSE},
    {INPUT_RESUME},
};

static void write_entry(Journal *journal, uint32_t code, uint32_t value) {
    uint8_t bytes[5];
    size_t length = 0;
    uint64_t rest = (uint64_t)value << CODE_BITS | code;
    for (; rest >= 0x80; rest >>= 7)
        bytes[length++] = (uint8_t)(rest | 0x80);
    bytes[length++] = (uint8_t)rest;

    journal->overflowed |= journal->bytes.length + length > JOURNAL_MAX_BYTES;
    if (!journal->overflowed)
        buffer_append(&journal->bytes, bytes, length);
}

static uint32_t event_number(const Input *input) {
    if (input->kind == INPUT_ACT)
        return FIRST_ACTION + input->action;
    uint32_t number = 0;
    while (EVENTS[number].kind != input->kind ||
           (input->kind == INPUT_LEVER && EVENTS[number].open != input->open))
        number++;
    return number;
}

Verdict journal_apply(Journal *journal, Game *game, const Input *input) {
    const Racer *racer = &game->racers[input->racer];
    uint32_t earliest_stamp = racer->stamp + game->rules.step_ms;
    Verdict verdict = game_apply(game, input);
    if (verdict != STEP_ACCEPTED)
        return verdict;

    if (input->racer != journal->racer)
        write_entry(journal, CODE_RACER, journal->racer = input->racer);
    /* The server's clock affects only a finishing step, so it is not recorded for the others. */
    if (input->kind != INPUT_STEP || racer->status == RACER_FINISHED)
        write_entry(journal, CODE_CLOCK, input->elapsed_ms);
    if (input->kind != INPUT_STEP) {
        write_entry(journal, CODE_EVENT, event_number(input));
    } else {
        Direction way = (Direction)input->step.direction;
        write_entry(journal, way == NOWHERE ? CODE_WAIT : (uint32_t)direction_index(way),
                    input->step.stamp - earliest_stamp);
    }
    return verdict;
}

static bool read_entry(JournalReader *reader, uint32_t *code, uint32_t *value) {
    uint64_t entry = 0;
    for (unsigned shift = 0; shift < 35 && reader->at < reader->bytes->length; shift += 7) {
        uint8_t byte = reader->bytes->bytes[reader->at++];
        entry |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            *code = entry & ((1 << CODE_BITS) - 1);
            *value = (uint32_t)(entry >> CODE_BITS);
            return *value <= LATEST_MS;
        }
    }
    return false;
}

static bool read_input(JournalReader *reader, Input *input) {
    uint32_t code, value;
    Optional clock = {0};
    for (;;) {
        if (!read_entry(reader, &code, &value))
            return false;
        if (code == CODE_RACER)
            reader->racer = value;
        else if (code == CODE_CLOCK)
            clock = some(value);
        else
            break;
    }
    bool is_action = value >= FIRST_ACTION && value < FIRST_ACTION + ACTION_NUMBERS;
    if (reader->racer >= reader->racer_count ||
        (code == CODE_EVENT && value >= COUNT_OF(EVENTS) && !is_action))
        return false;

    if (code == CODE_EVENT) {
        *input = is_action ? (Input){INPUT_ACT, .action = value - FIRST_ACTION} : EVENTS[value];
    } else {
        reader->stamps[reader->racer] += reader->step_ms + value;
        *input = (Input){INPUT_STEP, .step = {code == CODE_WAIT ? NOWHERE : 1U << code,
                                              reader->stamps[reader->racer]}};
    }
    input->racer = reader->racer;
    input->elapsed_ms = value_or(clock, input->step.stamp);
    return input->step.stamp <= LATEST_MS;
}

bool journal_next(JournalReader *reader, Input *input) {
    if (reader->damaged || reader->at == reader->bytes->length)
        return false;
    reader->damaged = !read_input(reader, input);
    return !reader->damaged;
}
