#include "server/core/events/news.h"

#include "base/duration.h"
#include "base/text.h"

enum { MOST_ROWS = 5 };

static void describe_results(LiveEvent *live, Buffer *text) {
    const Score *scores = live_standings(live);
    StageKind kind = live->event.format->stage_kind;
    uint32_t shown = 0;
    buffer_printf(text, "The results of %s", live->event.plan.name);
    for (const Score *row = scores; row < scores + live->event.entrant_count; row++) {
        if (!row->place.set || ++shown > MOST_ROWS)
            continue;
        buffer_printf(text, "\nPlace %u: %s", row->place.value,
                      renames_current(&live->runtime->renames, row->entrant->name));
        if (kind == STAGE_MAZE)
            buffer_printf(text, ", %s", duration_exact(row->total_ms).text);
        else if (!live->event.format->eliminates)
            buffer_printf(text, ", %u %s%s", row->points.value,
                          kind == STAGE_MATCH ? "win" : "point", plural(row->points.value));
    }
    if (shown == 0)
        buffer_add_text(text, "\nNobody was placed.");
    else if (shown > MOST_ROWS)
        buffer_printf(text, "\nand %u more", shown - MOST_ROWS);
}

void news_follow_event(LiveEvent *live) {
    const Event *event = &live->event;
    EventState state = live_state(live);
    if (state == live->state_told || state == EVENT_UPCOMING || state == EVENT_CLOSING)
        return;
    live->state_told = state;
    if (event->plan.unlisted.value)
        return;
    Buffer text = {0};
    if (state == EVENT_CLOSED)
        describe_results(live, &text);
    else
        buffer_printf(&text, "Now open: %s (%s)", event->plan.name, event->format->title);
    if (state == EVENT_OPEN && event->closes.set)
        buffer_printf(&text, ", until %s UTC", date_minute(event->closes.value).text);
    runtime_tell_news(live->runtime, &text, "#/event/", live->id.text);
}
