#include "client/tui/screens/records/ratings.h"

#include <string.h>

#include "base/text.h"
#include "client/core/rating_words.h"
#include "client/tui/screens/records/replay.h"
#include "client/tui/widgets/listing.h"
#include "client/tui/widgets/trend.h"

enum { WIDE_FROM = 60, PLACE_COLUMNS = 6, NUMBER_COLUMNS = 6, TIER_COLUMNS = 24 };
enum { MOST_CHART_ROWS = 8, CHART_FROM_ROWS = 8 };

static const Hint HELP_KEYS[] = {
    {ACTION_UP, "row above"},
    {ACTION_DOWN, "row below"},
    {ACTION_LEFT, "page before"},
    {ACTION_RIGHT, "next page"},
    {ACTION_CONFIRM, "over time, or watch"},
    {ACTION_SWITCH, "your rating over time"},
    {ACTION_BOTS, "people or bots"},
    {ACTION_BACK, "back"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const Help HELP = {
    HELP_KEYS, COUNT_OF(HELP_KEYS),
    "A rating comes from your places in rated races. Beating a stronger player gains more.",
    "It is provisional until your fifth game. People and bots have a ladder each."};

static Listing ladder, games;
static bool shows_bots;
static char subject[NAME_MAX_BYTES + 1];

static void draw_ladder_columns(Pen pen, Attr with, const char *const texts[5]) {
    enum { PLACE, NAME, RATING, GAMES, TIER };
    if (pen.width >= WIDE_FROM) {
        pen_field(&pen, with, TIER_COLUMNS, texts[TIER]);
        pen_number_field(&pen, with, NUMBER_COLUMNS, texts[GAMES]);
    }
    pen_number_field(&pen, with, NUMBER_COLUMNS, texts[RATING]);
    pen_column(&pen, with, PLACE_COLUMNS, texts[PLACE]);
    pen_write(&pen, with, texts[NAME]);
}

static void draw_player(Pen pen, const RatingRow *row, bool is_own, bool selected) {
    bool provisional = row->shown.provisional;
    Attr with = listing_begin_row(&pen, selected, is_own ? STYLE_STRONG : STYLE_PLAIN);
    draw_ladder_columns(
        pen, with,
        (const char *[]){
            formatted("%u", row->place).text,
            formatted("%s%s", row->name, is_own ? " (you)" : "").text,
            formatted("%u%s", row->shown.rating, provisional ? "?" : " ").text,
            formatted("%u", row->shown.games).text,
            formatted("%s%s", row->shown.tier, provisional ? ", provisional" : "").text});
}

static uint32_t draw_ladder(Ui *ui, Rect area, Hints *hints) {
    const Ratings *page = &ladder.answer.ratings;
    area = listing_draw_frame(&ui->client, area, "Ratings", "Everyone who has played a rated race");
    Pen pen = pen_next_row(&area);
    pen_tab(&pen, "people", !shows_bots);
    pen_tab(&pen, "bots", shows_bots);
    pen = pen_next_row(&area);
    Attr faint = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_ladder_columns(pen, faint, (const char *[]){"#", "Name", "Rating", "Games", "Tier"});

    Rect foot = rect_cut_bottom(&area, 2);
    uint32_t first = listing_lay_out(&ladder, area.height);
    if (listing_wants_page(&ladder, &ui->client))
        client_send(&ui->client, &(Message){MSG_GET_RATINGS,
                                            .get_ratings = {shows_bots, first, ladder.page_rows}});
    listing_draw_placeholder(&ladder, area,
                             shows_bots
                                 ? "No bot has a rating yet. See mazerace bot --help."
                                 : "Nobody has a rating yet. Choose Rated race in the lobby.");
    for (uint32_t i = 0; i < page->rows_count; i++)
        draw_player(pen_next_row(&area), &page->rows[i],
                    page->own && strcmp(page->own->name, page->rows[i].name) == 0,
                    page->offset + i == ladder.cursor);
    listing_draw_rule(&ladder, pen_next_row(&foot));
    if (page->own)
        draw_player(pen_next_row(&foot), page->own, true, false);

    hints_add(hints, ACTION_BACK, "back");
    if (ladder.total > 0)
        hints_add(hints, ACTION_CONFIRM, "over time");
    if (page->own)
        hints_add(hints, ACTION_SWITCH, "yours");
    hints_add(hints, ACTION_BOTS, shows_bots ? "people" : "bots");
    if (ladder.total > ladder.page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
    return 0;
}

static void open_history(Ui *ui, const char *name) {
    text_copy(subject, sizeof subject, name);
    ui->app->open(ui, &RATING_HISTORY_SCREEN);
}

static void act_on_ladder(Ui *ui, Action action) {
    const Ratings *page = &ladder.answer.ratings;
    uint32_t row = ladder.cursor - page->offset;
    if (action == ACTION_CONFIRM && row < page->rows_count) {
        open_history(ui, page->rows[row].name);
    } else if (action == ACTION_SWITCH && page->own) {
        open_history(ui, page->own->name);
    } else if (action == ACTION_BOTS) {
        shows_bots = !shows_bots;
        listing_reset(&ladder);
    } else if (action == ACTION_BACK) {
        ui->app->close(ui);
    } else {
        listing_act(&ladder, action);
    }
}

static bool take_ladder(Ui *ui, Message *message) {
    (void)ui;
    ListingResult result = listing_take(&ladder, message, MSG_GET_RATINGS, MSG_RATINGS);
    if (result == LISTING_NEW_PAGE)
        ladder.total = message->ratings.total;
    return result != LISTING_OTHER_MESSAGE;
}

static void leave_ladder(void) {
    shows_bots = false;
    listing_reset(&ladder);
}

const Screen RATINGS_SCREEN = {.act = act_on_ladder,
                               .message = take_ladder,
                               .draw = draw_ladder,
                               .leave = leave_ladder,
                               .claims = CLAIM_PAGING | CLAIM(ACTION_BOTS),
                               .help = &HELP};

static Text label_rating(uint32_t rating) {
    return formatted("%u", rating);
}

/* The chart starts from the rating before the page's oldest game. */
static void draw_chart(Rect area, const RatingHistory *page) {
    uint32_t values[ROWS_PER_PAGE + 1], count = page->rows_count;
    values[0] = page->rows[count - 1].before;
    for (uint32_t i = 0; i < count; i++)
        values[count - i] = page->rows[i].rating;
    trend_draw(area, values, count + 1, label_rating);
}

static void draw_game(Pen pen, const RatedGame *game, bool selected) {
    bool wide = pen.width >= WIDE_FROM;
    Attr with = listing_begin_row(&pen, selected, STYLE_PLAIN);
    pen_printf(&pen, with, "%s  %s%u of %u %5u %5s",
               (wide ? date_minute(game->date) : date_day(game->date)).text, wide ? "place " : "",
               game->place, game->out_of, game->rating,
               rating_difference(game->before, game->rating).text);
}

/* A page is as long as the server allows, so that the chart has more games than the list shows. */
static uint32_t draw_history(Ui *ui, Rect area, Hints *hints) {
    const RatingHistory *page = &games.answer.rating_history;
    area = listing_draw_frame(&ui->client, area, formatted("Rating of %s", subject).text,
                              "After each rated race. Dates are in UTC.");
    uint32_t first = listing_lay_out(&games, ROWS_PER_PAGE);
    if (listing_wants_page(&games, &ui->client))
        client_send(&ui->client,
                    &(Message){MSG_GET_RATING_HISTORY,
                               .get_ratings = {shows_bots, first, games.page_rows, subject}});
    listing_draw_placeholder(&games, area, "No rated race yet.");
    hints_add(hints, ACTION_BACK, "back");
    if (!page->own || page->rows_count == 0)
        return 0;
    draw_paragraph(&area, attr(STYLE_STRONG),
                   formatted("%u, place %u. %s", page->own->shown.rating, page->own->place,
                             rating_standing(&page->own->shown).text)
                       .text);
    if (area.height >= CHART_FROM_ROWS)
        draw_chart(rect_cut_top(&area, clamp_int(area.height / 2, 0, MOST_CHART_ROWS)), page);
    listing_draw_rule(&games, pen_next_row(&area));
    uint32_t row = games.cursor - page->offset;
    for (uint32_t i =
             first_visible_row(min_u32(row, page->rows_count - 1), page->rows_count, area.height);
         i < page->rows_count; i++)
        draw_game(pen_next_row(&area), &page->rows[i], i == row);
    hints_add(hints, ACTION_CONFIRM, "watch");
    if (games.total > games.page_rows)
        hints_add(hints, ACTION_RIGHT, "older");
    return 0;
}

static void act_on_history(Ui *ui, Action action) {
    const RatingHistory *page = &games.answer.rating_history;
    uint32_t row = games.cursor - page->offset;
    if (action == ACTION_CONFIRM && row < page->rows_count)
        replay_watch(ui, page->rows[row].run, subject);
    else if (action == ACTION_BACK)
        ui->app->close(ui);
    else
        listing_act(&games, action);
}

static bool take_history(Ui *ui, Message *message) {
    (void)ui;
    ListingResult result =
        listing_take(&games, message, MSG_GET_RATING_HISTORY, MSG_RATING_HISTORY);
    if (result == LISTING_NEW_PAGE)
        games.total = message->rating_history.total;
    return result != LISTING_OTHER_MESSAGE;
}

static void leave_history(void) {
    listing_reset(&games);
}

const Screen RATING_HISTORY_SCREEN = {.act = act_on_history,
                                      .message = take_history,
                                      .draw = draw_history,
                                      .leave = leave_history,
                                      .claims = CLAIM_PAGING,
                                      .help = &HELP};
