#include "client/tui/screens/queue.h"

#include "base/duration.h"
#include "client/core/rating_words.h"
#include "client/tui/screens/records/ratings.h"
#include "client/tui/widgets/rated.h"

enum { MOST_COLUMNS = 62, MOST_ROWS = 15 };

static const Hint HELP_KEYS[] = {
    {ACTION_CONFIRM, "time trials meanwhile"},
    {ACTION_BACK, "leave the queue"},
    {ACTION_BOARDS, "the ladder"},
    {ACTION_HISTORY, "your games and bests"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const Help HELP = {
    HELP_KEYS, COUNT_OF(HELP_KEYS),
    "The queue groups 2 to 8 players of like rating, and looks further the longer you wait.",
    "Leaving the queue costs nothing. Leaving the countdown costs a short wait. " RATED_WARNING};

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const Client *client = &ui->client;
    const Queued *queued = client_queued(client);
    area = rect_page(area, MOST_COLUMNS, MOST_ROWS);
    int gap = area.height >= MOST_ROWS;
    header_draw(client, pen_next_row(&area), "Rated race");
    rect_cut_top(&area, gap);
    draw_line(
        &area, attr(STYLE_STRONG),
        formatted("Looking for rivals: %s", duration_seconds(queue_waited_ms(client)).text).text);
    draw_line(&area, attr(STYLE_PLAIN),
              queued->waiting > 1 ? formatted("%u are waiting, counting you.", queued->waiting).text
                                  : "Only you are waiting so far.");
    uint32_t penalty_s = (queue_penalty_ms(client) + 999) / 1000;
    if (penalty_s > 0)
        draw_paragraph(&area, attr(STYLE_WARNING),
                       formatted("You left before go, so you sit out %u s more.", penalty_s).text);
    rect_cut_top(&area, gap);
    draw_line(&area, attr(STYLE_STRONG), formatted("Your rating: %u", queued->shown.rating).text);
    draw_line(&area, attr(STYLE_PLAIN), rating_standing(&queued->shown).text);
    rect_cut_top(&area, gap);
    draw_paragraph(
        &area, attr(STYLE_PLAIN),
        formatted("Press %s to run time trials meanwhile. Your rated race will interrupt "
                  "them.",
                  keymap_label(ui->keymap, ACTION_CONFIRM).text)
            .text);

    hints->shows_wait = true;
    hints_add(hints, ACTION_BACK, "leave");
    hints_add(hints, ACTION_CONFIRM, "time trial");
    hints_add(hints, ACTION_BOARDS, "ladder");
    return 0;
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_CONFIRM) {
        ui_send(ui, (Message){MSG_CREATE, .settings = {.mode = "solo"}});
        ui_send(ui, (Message){MSG_READY, .ready = {true}});
    } else if (action == ACTION_BACK) {
        ui_send(ui, (Message){MSG_UNQUEUE});
    } else if (action == ACTION_BOARDS) {
        ui->app->open(ui, &RATINGS_SCREEN);
    }
}

const Screen QUEUE_SCREEN = {.act = act, .draw = draw, .claims = CLAIM_RECORDS, .help = &HELP};
