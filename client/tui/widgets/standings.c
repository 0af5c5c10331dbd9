#include "client/tui/widgets/standings.h"

#include "base/duration.h"
#include "base/text.h"
#include "client/tui/widgets/match.h"
#include "client/tui/widgets/rated.h"

enum { BAR_COLUMNS = 14, NAME_INDENT = 4, READY_FROM_COLUMNS = 18 };

Text standing_outcome(const Standing *standing) {
    static const char *const WORDS[RACER_STATUS_COUNT] = {
        [RACER_RACING] = "racing",
        [RACER_FORFEITED] = "gave up",
        [RACER_LEFT] = "out",
        [RACER_TIMED_OUT] = "time up",
        [RACER_CANCELLED] = "cancelled",
        [RACER_PARTNER_LEFT] = "alone",
        [RACER_LOST] = "lost",
    };
    return formatted("%s", standing->status == RACER_FINISHED
                               ? duration_exact(standing->time_ms.value).text
                               : WORDS[standing->status]);
}

static const SeatInfo *seat_of(const StandingsData *data, uint32_t racer) {
    const RoomInfo *room = data->room;
    for (uint32_t i = 0; room && i < room->seats_count; i++)
        if (room->seats[i].badge.player == race_badge(data->race, racer)->player)
            return &room->seats[i];
    return NULL;
}

static bool shows_progress(const Race *race, uint32_t racer) {
    return race->standings[racer].status == RACER_RACING && race_shows_progress(race, racer);
}

/* Returns how much of the route lies behind the racer, out of `whole`. */
static int progress(const Race *race, uint32_t racer, int whole) {
    uint64_t route = max_u32(race->to_exit[race->maze.start], 1);
    uint64_t left = earliest(race->to_exit[race->cells[racer]], route);
    return (int)((route - left) * (uint64_t)whole / route);
}

static void draw_place(Pen *pen, const Race *race, uint32_t racer, uint32_t position) {
    const Standing *standing = &race->standings[racer];
    int digits = race->racer_count > 9 ? 2 : 1;
    if (standing->place.set)
        pen_printf(pen, attr(STYLE_STRONG), "%*u%s", digits, standing->place.value,
                   standing->final ? " " : "?");
    else if (shows_progress(race, racer))
        pen_printf(pen, attr(STYLE_FAINT), "%*u ", digits, position + 1);
    else
        pen_printf(pen, attr(STYLE_FAINT), "%*s ", digits, "-");
}

static void draw_detail(Pen pen, const StandingsData *data, uint32_t racer) {
    const Race *race = data->race;
    const Results *results = data->results;
    const SeatInfo *seat = seat_of(data, racer);
    const Standing *standing = &race->standings[racer];
    if (standing->status == RACER_RACING && seat && seat->away) {
        pen_write(&pen, attr(STYLE_WARNING), "away");
    } else if (shows_progress(race, racer)) {
        int columns = clamp_int(pen.width, 0, BAR_COLUMNS), done = progress(race, racer, columns);
        pen_repeat(&pen, attr_of_trail(race_badge(race, racer)->colour), glyph("━", "="), done);
        pen_repeat(&pen, attr(STYLE_FAINT), glyph("┄", "."), columns - done);
    } else {
        pen_write(&pen, attr(standing->status == RACER_FINISHED ? STYLE_STRONG : STYLE_FAINT),
                  standing_outcome(standing).text);
    }
    const RatingChange *change = results ? results->racers[racer].rating : NULL;
    if (change)
        pen_rating_change(&pen, change->before, change->shown.rating);
    /* A room's points mean nothing in an event or a rated race. */
    if (results && !(data->room && (data->room->event || data->room->rated.value))) {
        Text score = formatted("%u pt", results->racers[racer].score);
        for (uint32_t i = 0; results->match && i < results->match->rows_count; i++)
            if (results->match->rows[i].badge.player == race_badge(race, racer)->player)
                score = match_wins(results->match->rows[i].wins);
        if (text_width(score.text) < pen.width)
            pen_write_right(&pen, attr(STYLE_FAINT), score.text);
    }
}

static void draw_rating(Pen *pen, const StandingsData *data, uint32_t racer) {
    const SeatInfo *seat = seat_of(data, racer);
    const RatingChange *change = data->results ? data->results->racers[racer].rating : NULL;
    if (change || (seat && seat->rating.set))
        pen_write_right(pen, attr(STYLE_FAINT),
                        formatted("%u", change ? change->shown.rating : seat->rating.value).text);
}

/* When a racer has only one row, this short form of the detail goes at its end. */
static void draw_summary(Pen *pen, const StandingsData *data, uint32_t racer) {
    const Race *race = data->race;
    const SeatInfo *seat = seat_of(data, racer);
    Text summary = standing_outcome(&race->standings[racer]);
    if (race->standings[racer].status == RACER_RACING && seat && seat->away)
        summary = (Text){"away"};
    else if (shows_progress(race, racer))
        summary = formatted("%d%%", progress(race, racer, 100));
    else if (race->standings[racer].status == RACER_RACING)
        return;
    if (race->over && seat && seat->ready && pen->width >= READY_FROM_COLUMNS)
        pen_write_right(pen, attr(STYLE_GOOD), glyph("✓", "+"));
    /* A long time must leave room for the chip and a bot's label. */
    int spare = pen->width - NAME_INDENT -
                clamp_int(text_width(badge_kind(race_badge(race, racer))), 1, pen->width);
    Pen right = pen_cut_right(pen, clamp_int(text_width(summary.text), 0, spare));
    pen_write(&right, attr(STYLE_PLAIN), summary.text);
    pen_cut_right(pen, 1);
}

void standings_draw(Rect *area, const StandingsData *data, uint32_t kept) {
    const Race *race = data->race;
    uint32_t order[MAX_RACERS], kept_position = 0;
    race_order(race, order);
    for (uint32_t i = 0; i < race->racer_count; i++)
        kept_position = order[i] == kept ? i : kept_position;

    bool roomy = (int)race->racer_count * 2 <= area->height;
    uint32_t first = roomy ? 0 : first_visible_row(kept_position, race->racer_count, area->height);
    for (uint32_t i = first; i < race->racer_count && area->height > 0; i++) {
        uint32_t racer = order[i];
        const SeatInfo *seat = seat_of(data, racer);
        Pen pen = pen_next_row(area);
        draw_place(&pen, race, racer, i);
        if (roomy) {
            Pen below = pen_next_row(area);
            pen_skip(&below, pen.x - below.x + NAME_INDENT);
            draw_detail(below, data, racer);
            draw_rating(&pen, data, racer);
            if (race->over && seat && seat->ready)
                pen_write_right(&pen, attr(STYLE_GOOD), "ready");
        } else {
            draw_summary(&pen, data, racer);
        }
        pen_racer(&pen, race_badge(race, racer), racer == race->you);
    }
}
