#include "client/tui/widgets/rated.h"

#include "base/duration.h"
#include "client/core/rating_words.h"

enum { SEAT_COLUMNS = 32, COUNT_FROM_COLUMNS = 60 };

uint32_t queue_waited_ms(const Client *client) {
    return client_queued(client)->waited_ms + millis_since(client->queued_heard_at, client->now);
}

uint32_t queue_penalty_ms(const Client *client) {
    return millis_since(client->now, client->queued_heard_at + client_queued(client)->penalty_ms);
}

void queue_draw_reminder(Pen *pen, const Client *client) {
    const Queued *queued = client_queued(client);
    if (!queued)
        return;
    Text count = formatted(", %u waiting", queued->waiting);
    pen_printf(pen, attr(STYLE_SELECTED), " Queued %s%s ",
               duration_seconds(queue_waited_ms(client)).text,
               pen->width >= COUNT_FROM_COLUMNS ? count.text : "");
    pen_skip(pen, 1);
}

Millis queue_due(const Client *client) {
    return client_queued(client) ? client->now + 1000 - queue_waited_ms(client) % 1000 : NEVER;
}

void rated_draw_seats(Rect area, const Client *client) {
    const RoomInfo *room = client_room(client);
    area = rect_centred(area, SEAT_COLUMNS, area.height);
    for (const SeatInfo *seat = room->seats; seat < room->seats + room->seats_count; seat++) {
        Pen pen = pen_next_row(&area);
        pen_write_right(&pen, attr(STYLE_STRONG), formatted("%u", seat->rating.value).text);
        pen_racer(&pen, &seat->badge, seat->badge.player == client->player);
    }
}

void pen_rating_change(Pen *pen, uint32_t before, uint32_t after) {
    pen_write_right(pen, attr(after < before ? STYLE_WARNING : STYLE_GOOD),
                    rating_difference(before, after).text);
}

void rated_draw_outcome(Rect *area, const Client *client) {
    const Results *results = client_results(client);
    const Result *own = client_own_result(client);
    const RatingChange *change = own ? own->rating : NULL;
    if (change) {
        draw_paragraph(area,
                       attr(change->shown.rating < change->before ? STYLE_WARNING : STYLE_GOOD),
                       rating_outcome(change).text);
        draw_paragraph(area, attr(STYLE_PLAIN), rating_standing(&change->shown).text);
    } else if (results->why_unrated) {
        draw_paragraph(area, attr(STYLE_WARNING),
                       formatted("Not rated: %s.", results->why_unrated).text);
    }
}
