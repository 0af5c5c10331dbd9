#include "client/tui/screens/records/stats.h"

#include <string.h>

#include "base/duration.h"
#include "client/core/stats_words.h"
#include "client/tui/widgets/listing.h"
#include "client/tui/widgets/trend.h"

enum { LABEL_COLUMNS = 14, LEAST_CHART_ROWS = 4, MOST_CHART_ROWS = 12 };

static const Hint HELP_KEYS[] = {
    {ACTION_SWITCH, "next preset"},
    {ACTION_BACK, "back"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const Help STATS_HELP = {
    HELP_KEYS, COUNT_OF(HELP_KEYS),
    "Races and time trials on a preset's fresh mazes count, if they have the usual pace and no "
    "fog. A restart is a run that you did not finish.",
    "A daily streak is the days in a row on which you finished your first attempt at the daily "
    "maze."};

static Listing listing;
static Text wanted_preset; /* It is empty for the one last played. */

static Text time_label(uint32_t ms) {
    return formatted("%s", duration_tenths(ms).text);
}

static bool is_shown(const PlayerStats *stats, uint32_t index) {
    return stats->preset && strcmp(stats->presets[index].preset, stats->preset) == 0;
}

static void draw_stats(Rect area, const PlayerStats *stats) {
    StatsLines words = stats_in_words(stats);
    Pen pen = pen_next_row(&area);
    for (uint32_t i = 0; i < stats->presets_count; i++)
        pen_tab(&pen, stats->presets[i].preset, is_shown(stats, i));
    if (stats->runs == 0)
        draw_paragraph(&area, attr(STYLE_PLAIN), STATS_WITHOUT_RUNS);
    rect_cut_top(&area, area.height > (int)words.count);
    for (size_t i = 0; i < words.count; i++) {
        pen = pen_next_row(&area);
        pen_column(&pen, attr(STYLE_FAINT), LABEL_COLUMNS, words.lines[i].label);
        pen_write(&pen, attr(STYLE_PLAIN), words.lines[i].text);
    }
    if (stats->daily.line)
        draw_paragraph(&area, attr(STYLE_GOOD), stats->daily.line);
    if (stats->trend_ms_count < 2 || area.height < LEAST_CHART_ROWS)
        return;
    rect_cut_top(&area, 1);
    draw_line(&area, attr(STYLE_FAINT), "Latest finishes, oldest first. Lower is faster.");
    trend_draw(rect_cut_top(&area, MOST_CHART_ROWS), stats->trend_ms, stats->trend_ms_count,
               time_label);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    area = listing_draw_frame(&ui->client, area, "Statistics", ui->client.name);
    listing_lay_out(&listing, 1);
    if (listing_wants_page(&listing, &ui->client))
        client_send(&ui->client, &(Message){MSG_GET_STATS,
                                            .get_stats.preset =
                                                wanted_preset.text[0] ? wanted_preset.text : NULL});
    if (listing.answer.arena)
        draw_stats(area, &listing.answer.stats);
    else
        listing_draw_placeholder(&listing, area, "");
    if (listing.answer.stats.presets_count > 1)
        hints_add(hints, ACTION_SWITCH, "next preset");
    hints_add(hints, ACTION_BACK, "back");
    return 0;
}

static void act(Ui *ui, Action action) {
    const PlayerStats *stats = &listing.answer.stats;
    if (action == ACTION_BACK)
        ui->app->close(ui);
    for (uint32_t i = 0; action == ACTION_SWITCH && i < stats->presets_count; i++) {
        if (!is_shown(stats, i))
            continue;
        wanted_preset = formatted("%s", stats->presets[(i + 1) % stats->presets_count].preset);
        listing.asked_offset.set = false;
    }
}

static bool take(Ui *ui, Message *message) {
    (void)ui;
    if (listing.unanswered == 0 || !message_says_unknown(message))
        return listing_take(&listing, message, MSG_GET_STATS, MSG_STATS) != LISTING_OTHER_MESSAGE;
    listing.unanswered--;
    listing.refusal = (Text){"This server is too old to keep statistics."};
    return true;
}

static void leave(void) {
    listing_reset(&listing);
    wanted_preset.text[0] = '\0';
}

const Screen STATS_SCREEN = {
    .act = act, .message = take, .draw = draw, .leave = leave, .help = &STATS_HELP};
