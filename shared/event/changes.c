#include "event/changes.h"

#include "base/duration.h"
#include "base/memory.h"
#include "base/text.h"
#include "event/edit.h"

/* Plain text has no control characters, so these can stand for a change's two names. */
static const char FIRST_NAME[] = "\1", SECOND_NAME[] = "\2";

static const char *name_as_entered(const Event *event, const char *name) {
    const Entrant *entrant = event_entrant(event, name);
    return entrant ? entrant->name : name;
}

/* Players who come and go before the opening would crowd out the rest, so they get no words. */
static void describe(const Event *event, const Fact *fact, Buffer *text) {
    const char *name = FIRST_NAME;
    const Stage *stage = event_stage_of(event, fact);
    StageName title =
        stage ? event_stage_name(event, (uint32_t)(stage - event->stages)) : (StageName){""};
    if (!fact->by)
        return;
    switch (fact->kind) {
    case FACT_EXTENDED:
        buffer_printf(text, "The event was extended by %s", span_text(fact->seconds.value).text);
        break;
    case FACT_GRANTED:
        buffer_printf(text, "%s got one more attempt on %s", name, title.text);
        break;
    case FACT_DISQUALIFIED:
    case FACT_REINSTATED:
        buffer_printf(text, "A run by %s in %s was %s", name, title.text, FACT_NAMES[fact->kind]);
        break;
    case FACT_CLOSED:
        buffer_add_text(text, "The event was closed");
        return;
    case FACT_WITHDREW:
        buffer_printf(text, "%s was withdrawn", name);
        break;
    case FACT_ADDED:
        if (fact->replaces)
            buffer_printf(text, "%s took the place of %s", name, SECOND_NAME);
        else
            buffer_printf(text, "%s was added", name);
        break;
    case FACT_EXCLUDED:
    case FACT_READMITTED:
        buffer_printf(text, "%s was %s", name,
                      fact->kind == FACT_EXCLUDED ? "disqualified" : "reinstated");
        break;
    case FACT_EDITED:
        buffer_add_text(text, "An edit changed ");
        edit_describe(event, fact->plan, text);
        break;
    case FACT_AWARDED:
        buffer_printf(text, "The match (%s) was awarded to %s", title.text, name);
        break;
    case FACT_REPLAYED:
        buffer_printf(text, "The match (%s) is to be played again", title.text);
        break;
    case FACT_PAUSED:
    case FACT_UNPAUSED:
        buffer_printf(text, "The match (%s) was %s", title.text,
                      fact->kind == FACT_PAUSED ? "paused" : "resumed");
        break;
    case FACT_HELD:
    case FACT_RELEASED:
        buffer_printf(text, "The draw was %s", FACT_NAMES[fact->kind]);
        break;
    case FACT_WATCHED:
        buffer_add_text(text, "An organiser began to watch runs before the close");
        break;
    default:
        return;
    }
    if (fact->reason && *fact->reason)
        buffer_printf(text, ": %s", fact->reason);
}

void changes_note(Event *event, const Fact *fact) {
    Buffer text = {0};
    describe(event, fact, &text);
    if (text.length == 0)
        return;
    event->changes =
        mem_grow(event->changes, event->change_count, &event->change_capacity, sizeof(Change));
    event->changes[event->change_count++] =
        (Change){fact->date,
                 pool_text(&event->pool, buffer_text(&text)),
                 {pool_text(&event->pool, name_as_entered(event, fact->name)),
                  pool_text(&event->pool, name_as_entered(event, fact->replaces))},
                 pool_text(&event->pool, fact->by),
                 fact->run != NULL};
    buffer_free(&text);
}

const char *change_text(const Change *change, const Renames *renames, Pool *pool) {
    Buffer text = {0};
    for (const char *at = change->text; *at; at++) {
        if (*at == *FIRST_NAME || *at == *SECOND_NAME)
            buffer_add_text(&text, renames_current(renames, change->names[*at == *SECOND_NAME]));
        else
            buffer_append(&text, at, 1);
    }
    char fitted[CHANGE_MAX_BYTES + 1];
    text_copy(fitted, sizeof fitted, buffer_text(&text));
    buffer_free(&text);
    return pool_text(pool, fitted);
}
