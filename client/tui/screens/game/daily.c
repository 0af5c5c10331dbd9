#include "client/tui/screens/game/daily.h"

#include <string.h>

static struct {
    Text day; /* that was last asked about */
    bool is_awaited;
    uint32_t streak, longest_streak;
    Text line; /* It is empty unless that day's ranked attempt was finished. */
    bool is_line_left_out;
} daily;

/* Returns NULL unless the results are of a daily maze. */
static const char *day_of_results(const Ui *ui) {
    const Results *results = client_results(&ui->client);
    return results && results->board ? results->board->day : NULL;
}

/* Practice changes nothing, so only a day's first results and its ranked ones ask. */
static void ask(Ui *ui) {
    const char *day = day_of_results(ui);
    if (!day || ui->client.is_guest ||
        (strcmp(day, daily.day.text) == 0 && !client_results(&ui->client)->ranked))
        return;
    memset(&daily, 0, sizeof daily);
    daily.day = formatted("%s", day);
    daily.is_awaited = client_send(&ui->client, &(Message){MSG_GET_STATS});
}

bool daily_take(Ui *ui, const Message *message) {
    bool is_answer = daily.is_awaited &&
                     (message->type == MSG_STATS || message_refuses(message, MSG_GET_STATS) ||
                      message_says_unknown(message));
    daily.is_awaited &= !is_answer && message->type != MSG_WELCOME;
    if (message->type == MSG_RESULTS)
        ask(ui);
    if (is_answer && message->type == MSG_STATS) {
        const DailyStreak *told = &message->stats.daily;
        daily.streak = told->streak;
        daily.longest_streak = told->longest_streak;
        if (told->day && told->line && strcmp(told->day, daily.day.text) == 0)
            daily.line = formatted("%s", told->line);
    }
    return is_answer;
}

void daily_draw_streak(const Ui *ui, Rect *area) {
    if (day_of_results(ui) && daily.longest_streak > 0)
        draw_paragraph(area, attr(daily.streak ? STYLE_GOOD : STYLE_FAINT),
                       formatted("Streak %u, longest %u", daily.streak, daily.longest_streak).text);
    if (daily.is_line_left_out)
        draw_paragraph(
            area, attr(STYLE_ACCENT),
            formatted("%s: line to paste", keymap_label(ui->keymap, ACTION_SWITCH).text).text);
}

/* The line has its rows to itself, so that selecting it takes no wall of the maze along. */
void daily_draw_line(const Ui *ui, Rect *area, int kept_rows) {
    bool has_line = day_of_results(ui) && daily.line.text[0];
    int height = paragraph_rows(daily.line.text, area->width);
    daily.is_line_left_out = has_line && area->height - height < kept_rows;
    if (!has_line || daily.is_line_left_out)
        return;
    Rect rows = rect_cut_bottom(area, height);
    draw_paragraph(&rows, attr(STYLE_GOOD), daily.line.text);
}

void daily_write_exit_note(Buffer *note) {
    if (daily.line.text[0])
        buffer_printf(note, "To share your daily result:\n%s\n", daily.line.text);
}
