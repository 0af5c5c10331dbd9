#include "client/tui/widgets/match.h"

#include "base/text.h"

enum { LIST_WIDTH = 34, TABLE_WIDTH = 46, CHIP_COLUMNS = 3, LEAST_SCORES = 4 };
enum { STEPS = 3, STEP_WIDTH = 18, ROWS_OVER_STEP = 2, PODIUM_ROWS = ROWS_OVER_STEP + STEPS + 1 };

Text match_title(const RoomInfo *room) {
    return formatted("Race %u, first to %u", room->match->race, room->settings.first_to.value);
}

Text match_wins(uint32_t wins) {
    return formatted("%u win%s", wins, wins == 1 ? "" : "s");
}

static uint32_t until_next_race(const Client *client) {
    const MatchState *match = client_room(client)->match;
    return match && match->continues ? max_u32(client_phase_left(client), 1) : 0;
}

Text match_next_race(const Client *client) {
    uint32_t left = until_next_race(client);
    return left ? formatted("Next race in %u s", (left + 999) / 1000) : (Text){""};
}

uint32_t match_changes_in(const Client *client) {
    uint32_t left = until_next_race(client);
    return left > 1 ? (left - 1) % 1000 + 1 : 0;
}

/* Writes a racer's chip and wins, unless they would be cut short. */
static void write_in_brief(Pen *pen, const Client *client, const Badge *badge, uint32_t wins) {
    Text number = formatted("%u", wins);
    if (pen->width < CHIP_COLUMNS + text_width(number.text))
        return;
    pen_chip(pen, badge, badge->player == client->player);
    pen_write(pen, attr(STYLE_STRONG), number.text);
    pen_skip(pen, 1);
}

static void write_wins(Pen *pen, uint32_t wins) {
    pen_write_right(pen, attr(wins ? STYLE_STRONG : STYLE_FAINT),
                    formatted("%-6s", match_wins(wins).text).text);
}

void match_draw_seats(Rect area, const Client *client) {
    const RoomInfo *room = client_room(client);
    bool has_names = (int)room->seats_count <= area.height;
    area = rect_centred(area, has_names ? LIST_WIDTH : (int)room->seats_count * (CHIP_COLUMNS + 2),
                        area.height);
    Pen pen = {0};
    for (const SeatInfo *seat = room->seats; seat < room->seats + room->seats_count; seat++) {
        if (has_names || pen.width <= CHIP_COLUMNS + 1)
            pen = pen_next_row(&area);
        if (has_names) {
            write_wins(&pen, seat->wins.value);
            pen_racer(&pen, &seat->badge, seat->badge.player == client->player);
        } else {
            write_in_brief(&pen, client, &seat->badge, seat->wins.value);
        }
    }
}

void match_draw_score(Rect *area, const Client *client) {
    const RoomInfo *room = client_room(client);
    const MatchScores *scores = client_results(client)->match;
    if (!scores || !room->match || room->match->race == 0)
        return;
    draw_line(area, attr(STYLE_STRONG), match_title(room).text);
    Pen pen = pen_next_row(area);
    for (uint32_t i = 0; i < scores->rows_count; i++) {
        if (pen.width <= CHIP_COLUMNS && i < LEAST_SCORES)
            pen = pen_next_row(area);
        write_in_brief(&pen, client, &scores->rows[i].badge, scores->rows[i].wins);
    }
    draw_line(area, attr(STYLE_ACCENT),
              scores->over             ? "The match is over"
              : room->match->continues ? match_next_race(client).text
                                       : "Next: when ready");
}

/* A step's height follows the place, so racers who tied stand level. */
static void draw_step(Rect area, const Client *client, const ScoreRow *row) {
    static const Style METALS[STEPS] = {STYLE_GOLD, STYLE_PLAIN, STYLE_FAINT};
    int below_first = clamp_int((int)row->place - 1, 0, STEPS - 1);
    Attr metal = attr(METALS[below_first]);
    rect_cut_top(&area, below_first);
    Rect chip = rect_centred(rect_cut_top(&area, 1), CHIP_COLUMNS, 1);
    Pen pen = pen_next_row(&chip);
    pen_chip(&pen, &row->badge, row->badge.player == client->player);
    draw_centred_line(&area, attr(STYLE_STRONG), row->badge.name);
    for (int level = 0; area.height > 0; level++) {
        Rect line = rect_cut_top(&area, 1), number = line;
        pen = pen_next_row(&line);
        pen_repeat(&pen, metal, glyph("█", "#"), pen.width);
        if (level == 1)
            draw_centred_line(&number, metal, formatted("  %u  ", row->place).text);
    }
}

static void draw_steps(Rect area, const Client *client, const MatchScores *scores) {
    static const uint32_t FROM_THE_LEFT[STEPS] = {1, 0, 2};
    area = rect_page(area, (int)min_u32(scores->rows_count, STEPS) * STEP_WIDTH, area.height);
    int width = area.width / clamp_int((int)scores->rows_count, 1, STEPS);
    for (size_t i = 0; i < STEPS; i++)
        if (FROM_THE_LEFT[i] < scores->rows_count)
            draw_step(rect_page(rect_cut_left(&area, width), width, area.height), client,
                      &scores->rows[FROM_THE_LEFT[i]]);
}

static void draw_standing(Pen pen, const Client *client, const ScoreRow *row) {
    const SeatInfo *seat = client_seat_of(client, row->badge.player);
    pen_write_right(&pen, attr(STYLE_FAINT), formatted("%3u pt", row->score).text);
    write_wins(&pen, row->wins);
    if (seat && seat->ready)
        pen_write_right(&pen, attr(STYLE_GOOD), "ready");
    pen_printf(&pen, attr(STYLE_STRONG), "%2u ", row->place);
    pen_racer(&pen, &row->badge, row->badge.player == client->player);
}

static Text verdict(const Client *client, const MatchScores *scores) {
    if (scores->rows_count == 0 || (scores->rows_count > 1 && scores->rows[1].place == 1))
        return (Text){"The match is a tie!"};
    const Badge *winner = &scores->rows[0].badge;
    return winner->player == client->player ? (Text){"You win the match!"}
                                            : formatted("%s wins the match!", winner->name);
}

void match_draw_podium(Rect *area, const Client *client) {
    const MatchScores *scores = client_results(client)->match;
    bool has_steps = area->height >= PODIUM_ROWS + 4 + (int)min_u32(scores->rows_count, STEPS);
    rect_cut_top(area, has_steps);
    draw_centred_line(area, attr(STYLE_GOLD), verdict(client, scores).text);
    rect_cut_top(area, has_steps);
    if (has_steps)
        draw_steps(rect_cut_top(area, PODIUM_ROWS), client, scores);
    rect_cut_top(area, has_steps);

    Rect list = rect_cut_top(area, (int)scores->rows_count);
    list = rect_centred(list, TABLE_WIDTH, list.height);
    /* If the list is cut short above us, our own row takes its last place. */
    uint32_t own = 0;
    for (uint32_t i = 0; i < scores->rows_count; i++)
        own = scores->rows[i].badge.player == client->player ? i : own;
    for (uint32_t i = 0; list.height > 0; i++) {
        const ScoreRow *row = &scores->rows[list.height == 1 ? max_u32(i, own) : i];
        draw_standing(pen_next_row(&list), client, row);
    }
}
