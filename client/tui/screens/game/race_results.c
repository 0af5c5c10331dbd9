/* The results of a race: your path against the shortest one, or everyone's figures as a table. */
#include "base/duration.h"
#include "client/core/race_review.h"
#include "client/core/rating_words.h"
#include "client/tui/screens/event/room.h"
#include "client/tui/screens/game/losses.h"
#include "client/tui/screens/game/next_steps.h"
#include "client/tui/screens/game/race.h"
#include "client/tui/screens/game/results.h"
#include "client/tui/widgets/match.h"
#include "client/tui/widgets/rated.h"
#include "client/tui/widgets/splits.h"
#include "client/tui/widgets/standings.h"

enum { TABLE_WIDTH = 78, TABLE_FULL_FROM = 70, PODIUM_PAGE_ROWS = 30 };
enum { MAP_FROM_ROWS = 12, LOSSES_COLUMNS = 26, LISTED_LOSSES = 3, NARROW_BELOW = 21 };

static bool as_table, podium_dismissed;
static uint32_t first_row;
static Cell cell_to_show; /* The next frame scrolls to it, unless it is NO_CELL. */

static struct {
    bool exists;
    Review review;
    uint32_t listed;
    Loss worst[WORST_LOSSES];
} lost;

static void enter(Ui *ui) {
    (void)ui;
    as_table = podium_dismissed = false;
    first_row = 0;
    cell_to_show = NO_CELL;
    lost.exists = false;
}

/* Returns NULL if no time was lost. Where the route is hidden, only the totals are given. */
static const Review *own_review(const Ui *ui) {
    const Review *review = &lost.review;
    if (!lost.exists || review->wrong_turns + review->hesitations + review->late_ms == 0)
        return NULL;
    lost.review.worst_count = results_show_route(ui) ? lost.listed : 0;
    return review;
}

/* A narrow panel has no room for a name beside a time, so there a leader gets two rows if the
 * totals of lost time still fit. */
static int rows_for_leaders(Rect panel, uint32_t racers) {
    int leaders = (int)min_u32(racers, 4);
    bool doubles = panel.width < NARROW_BELOW && panel.height >= 2 * leaders + LOSS_ROWS;
    return doubles ? 2 * leaders : leaders;
}

/* The losses go under the standings, and always leave room for the leaders. */
static Rect cut_losses(Rect *panel, const Review *review, int leader_rows) {
    int spare = panel->height - leader_rows;
    int wanted = review ? LOSS_ROWS + (review->late_ms > 0) + (int)review->worst_count : 0;
    Rect rows = rect_cut_bottom(panel, spare >= LOSS_ROWS ? clamp_int(wanted, 0, spare) : 0);
    rect_cut_top(&rows, 1);
    rows.width = clamp_int(rows.width, 0, LOSSES_COLUMNS);
    return rows;
}

static bool ends_match(const Ui *ui) {
    const MatchScores *match = client_results(&ui->client)->match;
    return match && match->over;
}

static void draw_why_timed_out(const Client *client, Rect *area) {
    const Result *own = client_own_result(client);
    if (!own || own->status != RACER_TIMED_OUT)
        return;
    uint32_t limit = client->race.rules.time_limit_ms;
    Optional first = race_first_finish(&client->race);
    Text why = formatted("Time up: the limit was %s.", duration_seconds(limit).text);
    if (first.set && client_room(client)->settings.finish_window_s.value)
        why = formatted("Time up: the race ended %u s after the first finish.",
                        (limit - min_u32(limit, first.value)) / 1000);
    draw_paragraph(area, attr(STYLE_WARNING), why.text);
}

static void draw_heading(const Ui *ui, Rect *area) {
    const Results *results = client_results(&ui->client);
    header_draw(&ui->client, pen_next_row(area), "Results");
    Pen pen = pen_next_row(area);
    pen_printf(&pen, attr(STYLE_PLAIN), "Par %s", duration_exact(results->par_ms).text);
    if (results->cancelled)
        pen_write_right(&pen, attr(STYLE_WARNING), "cancelled");
    match_draw_score(area, &ui->client);
    rated_draw_outcome(area, &ui->client);
    draw_why_timed_out(&ui->client, area);
    results_draw_timing_notes(area, results);
}

static void draw_own_figures(Rect *area, const Race *race, const Results *results) {
    if (race->you == NO_RACER || results->racers[race->you].status != RACER_FINISHED)
        return;
    const Result *own = &results->racers[race->you];
    uint32_t over_par = own->time_ms.value - min_u32(own->time_ms.value, results->par_ms);
    Pen pen = pen_next_row(area);
    if (over_par == 0)
        pen_write(&pen, attr(STYLE_GOOD), "A perfect run!");
    else
        pen_printf(&pen, attr(STYLE_PLAIN), "You +%s", duration_exact(over_par).text);
    Text steps =
        formatted("%u steps, %s %u", own->steps, area->width < NARROW_BELOW ? "par" : "best",
                  results->par_ms / race->rules.step_ms);
    draw_paragraph(area, attr(STYLE_PLAIN), steps.text);
}

/* Returns whether the maze is larger than its place. */
static bool draw_paths(Ui *ui, Rect area) {
    const Race *race = &ui->client.race;
    MazeLayout layout = results_draw_maze(ui, area, cell_to_show);
    cell_to_show = NO_CELL;
    const Review *review = own_review(ui);
    losses_mark(ui, &layout, review);
    Rect panel = layout.panel;
    draw_heading(ui, &panel);
    draw_own_figures(&panel, race, client_results(&ui->client));
    next_steps_draw_medal(ui, &panel);
    results_draw_saving(&panel, &ui->client);
    next_steps_draw_offers(ui, &panel);
    event_room_draw_outcome(ui, &panel);
    rect_cut_top(&panel, panel.height > (int)race->racer_count);
    int leader_rows = rows_for_leaders(panel, race->racer_count);
    Rect losses = cut_losses(&panel, review, leader_rows);
    losses_draw(&losses, review);
    if (results_show_route(ui) && panel.height > leader_rows + 3)
        maze_view_draw_legend(&panel, race);
    if (layout.scrolls && panel.height >= MAP_FROM_ROWS)
        minimap_draw(&panel, &layout, ui->camera, race, race->cells, NULL);
    standings_draw(&panel,
                   &(StandingsData){race, client_room(&ui->client), client_results(&ui->client)},
                   race->you);
    chat_draw(&ui->chat, panel, false);
    return layout.scrolls;
}

/* What the table's last two columns have. An event gives points of its own. */
typedef enum { SCORED_ELSEWHERE, SCORED_BY_POINTS, SCORED_BY_RATING } Scoring;

static void draw_table_row(Pen pen, const Race *race, const Results *results, uint32_t racer,
                           Scoring scoring) {
    const Result *result = &results->racers[racer];
    const RatingChange *change = result->rating;
    RatingText gain =
        change ? rating_difference(change->before, change->shown.rating) : (RatingText){""};
    if (pen.width >= TABLE_FULL_FROM) {
        Text over_par = {""};
        if (result->time_ms.set)
            over_par =
                formatted("+%s", duration_exact(result->time_ms.value - results->par_ms).text);
        Pen figures = pen_cut_right(&pen, scoring == SCORED_ELSEWHERE ? 20 : 34);
        pen_printf(&figures, attr(STYLE_PLAIN), "%13s%7u", over_par.text, result->steps);
        if (change)
            pen_printf(&figures, attr(STYLE_PLAIN), "%7u%7s", change->shown.rating, gain.text);
        else if (scoring == SCORED_BY_POINTS)
            pen_printf(&figures, attr(STYLE_PLAIN), "%7u%7u", result->points, result->score);
    } else if (change) {
        pen_write_right(&pen, attr(STYLE_PLAIN), formatted("%4s", gain.text).text);
    } else if (scoring == SCORED_BY_POINTS) {
        Pen score = pen_cut_right(&pen, 7);
        pen_printf(&score, attr(STYLE_FAINT), "%4u pt", result->score);
    }
    pen_write_right(&pen, attr(STYLE_STRONG), standing_outcome(&race->standings[racer]).text);
    if (result->place.set)
        pen_printf(&pen, attr(STYLE_STRONG), "%2u  ", result->place.value);
    else
        pen_write(&pen, attr(STYLE_FAINT), " -  ");
    pen_racer(&pen, &result->badge, racer == race->you);
}

/* Returns whether there are more racers than rows. */
static bool draw_table(Ui *ui, Rect area) {
    const Race *race = &ui->client.race;
    const Results *results = client_results(&ui->client);
    area = rect_page(area, TABLE_WIDTH, area.height);
    draw_heading(ui, &area);
    draw_paragraph(&area, attr(STYLE_PLAIN),
                   formatted("Maze %s", results->maze ? results->maze : "kept secret").text);
    results_draw_saving(&area, &ui->client);
    next_steps_draw_offers(ui, &area);
    event_room_draw_outcome(ui, &area);
    rect_cut_top(&area, area.height > (int)race->racer_count + 1);

    Pen pen = pen_next_row(&area);
    static const char *const HEADINGS[] = {"", " Points  Score", " Rating Change"};
    Scoring scoring = client_is_in_rated_room(&ui->client) ? SCORED_BY_RATING : SCORED_BY_POINTS;
    scoring = client_event(&ui->client) ? SCORED_ELSEWHERE : scoring;
    if (pen.width >= TABLE_FULL_FROM)
        pen_write_right(&pen, attr(STYLE_FAINT),
                        formatted("Time     Over par  Steps%s", HEADINGS[scoring]).text);
    pen_write(&pen, attr(STYLE_FAINT), " #  Racer");

    Rect rows = rect_cut_top(&area, clamp_int((int)race->racer_count, 0, area.height));
    bool scrolls = rows.height < (int)race->racer_count;
    uint32_t order[MAX_RACERS];
    race_order(race, order);
    first_row = min_u32(first_row, race->racer_count - (uint32_t)rows.height);
    for (uint32_t i = first_row; rows.height > 0; i++)
        draw_table_row(pen_next_row(&rows), race, results, order[i], scoring);
    rect_cut_top(&area, 1);
    chat_draw(&ui->chat, area, true);
    return scrolls;
}

static void draw_podium(Ui *ui, Rect area) {
    area = rect_page(area, TABLE_WIDTH, PODIUM_PAGE_ROWS);
    header_draw(&ui->client, pen_next_row(&area), "Results: the podium");
    draw_why_timed_out(&ui->client, &area);
    next_steps_draw_offers(ui, &area);
    match_draw_podium(&area, &ui->client);
    rect_cut_top(&area, 1);
    chat_draw(&ui->chat, area, true);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    bool on_podium = ends_match(ui) && !podium_dismissed, scrolls = false;
    if (on_podium)
        draw_podium(ui, area);
    else
        scrolls = as_table ? draw_table(ui, area) : draw_paths(ui, area);
    const char *again = client_room(&ui->client)->match ? "ready" : "rematch";
    const SeatInfo *seat = client_seat(&ui->client);
    bool is_rated = client_is_in_rated_room(&ui->client);
    if (seat && is_rated)
        hints_add(hints, ACTION_CONFIRM, "queue again");
    else if (seat)
        hints_add(hints, ACTION_CONFIRM,
                  seat->ready      ? "unready"
                  : ends_match(ui) ? "new match"
                                   : again);
    hints_add(hints, ACTION_SWITCH,
              on_podium        ? "last race"
              : !as_table      ? "table"
              : ends_match(ui) ? "podium"
                               : "maze");
    hints_add(hints, ACTION_BACK, is_rated ? "lobby" : "room");
    if (scrolls)
        hints_add(hints, ACTION_DOWN, "scroll");
    hints_add(hints, ACTION_BOARDS, is_rated ? "ladder" : "boards");
    hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_WATCH, "replay");
    if (client_is_host(&ui->client))
        hints_add(hints, ACTION_START, "start now");
    if (!as_table && !on_podium)
        hints_add(hints, ACTION_ZOOM, "zoom");
    return match_changes_in(&ui->client);
}

/* The views go round: the podium, if there is one, then the maze, then the table. */
static void switch_view(const Ui *ui) {
    bool on_podium = ends_match(ui) && !podium_dismissed;
    podium_dismissed = !as_table;
    as_table = !as_table && !on_podium;
}

static void act(Ui *ui, Action action) {
    int down = (action == ACTION_DOWN) - (action == ACTION_UP);
    if (action == ACTION_SWITCH)
        switch_view(ui);
    else if (action <= ACTION_RIGHT && as_table)
        first_row = (uint32_t)clamp_int((int)first_row + down, 0, MAX_RACERS);
    else if (CLAIM(action) & CLAIM_NEXT_STEPS)
        next_steps_act(ui, action);
    else
        results_act(ui, action);
}

/* A loss's number scrolls to its mark. */
static bool press(Ui *ui, Key key) {
    cell_to_show = losses_cell_of_key(ui, own_review(ui), key);
    return cell_to_show != NO_CELL;
}

static bool take(Ui *ui, Message *message) {
    const Result *own = client_own_result(&ui->client);
    if (message->type == MSG_RESULTS && own) {
        lost.exists = race_review(&ui->client.race, own, &lost.review, lost.worst);
        lost.listed = min_u32(lost.review.worst_count, LISTED_LOSSES);
    }
    next_steps_take(ui, message);
    return false;
}

const Screen RACE_RESULTS_SCREEN = {.enter = enter,
                                    .key = press,
                                    .act = act,
                                    .message = take,
                                    .draw = draw,
                                    .claims =
                                        CLAIM_NEXT_STEPS | CLAIM_RECORDS | CLAIM(ACTION_ZOOM)};
