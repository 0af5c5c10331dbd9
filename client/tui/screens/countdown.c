/* The seconds before go. The maze is not here yet, so this says who you are and how to play. */
#include <string.h>

#include "client/tui/app.h"
#include "client/tui/screens/setting_rows.h"

enum { DIGIT_ROWS = 5, DIGIT_DOTS = 3, DIGIT_COLUMNS = 8, BLOCK_ROWS = 15, MOST_CHIPS = 16 };
enum { BRIEFING_COLUMNS = 56 };

/* Five rows of three dots, in octal: a digit for each row, from the top. */
static const uint16_t DIGITS[10] = {075557, 026227, 071747, 071717, 055711,
                                    074717, 074757, 071111, 075757, 075717};

static void draw_number(Rect area, uint32_t number) {
    char text[12];
    int length = snprintf(text, sizeof text, "%u", number);
    area = rect_centred(area, length * DIGIT_COLUMNS - 2, DIGIT_ROWS);
    for (int row = DIGIT_ROWS - 1; row >= 0; row--) {
        Pen pen = pen_next_row(&area);
        for (const char *digit = text; *digit; digit++) {
            for (int dot = DIGIT_DOTS - 1; dot >= 0; dot--) {
                bool lit = DIGITS[*digit - '0'] >> (row * DIGIT_DOTS + dot) & 1;
                pen_repeat(&pen, attr(STYLE_ACCENT), lit ? glyph("█", "#") : " ", 2);
            }
            pen_skip(&pen, 2);
        }
    }
}

static void draw_chips(Rect area, const Client *client) {
    const RoomInfo *room = client_room(client);
    uint32_t count = min_u32(room->seats_count, min_u32(MOST_CHIPS, (uint32_t)area.width / 4));
    area = rect_centred(area, (int)count * 4 - 1, 1);
    Pen pen = pen_next_row(&area);
    for (uint32_t i = 0; i < count; i++) {
        pen_chip(&pen, &room->seats[i].badge, room->seats[i].badge.player == client->player);
        pen_skip(&pen, 1);
    }
}

static void draw_role(Rect *area, const char *role) {
    char text[96];
    snprintf(text, sizeof text, "You are the %s.", role);
    pen_write_centred(pen_next_row(area), attr(STYLE_ACCENT), text);
    pen_write_centred(pen_next_row(area), attr(STYLE_PLAIN),
                      strcmp(role, ROLE_NAMES[EXPLORER]) == 0 ? "Tell your partner what you see."
                                                              : "Lead your partner to the star.");
}

static void draw_briefing(const App *app, Rect *area) {
    const SeatInfo *seat = client_seat(&app->client);
    if (!seat)
        return;
    if (seat->role) {
        draw_role(area, seat->role);
        return;
    }
    Rect row = rect_centred(rect_cut_top(area, 1), 30, 1);
    Pen pen = pen_next_row(&row);
    pen_write(&pen, attr(STYLE_PLAIN), "You are ");
    pen_chip(&pen, &seat->badge, true);
    pen_write(&pen, attr(STYLE_PLAIN), ". Race to the ");
    pen_printf(&pen, attr(STYLE_EXIT), " %s ", exit_glyph());

    const Keymap *keymap = &app->options->preferences->keymap;
    bool rebound = false;
    for (Action action = ACTION_UP; action <= ACTION_RIGHT; action++)
        rebound |= keymap->chosen[action];
    char text[128];
    snprintf(text, sizeof text, "%s %s",
             rebound || area->width < BRIEFING_COLUMNS ? "A key" : "Arrows, WASD or hjkl: a key",
             app->steering.controls == CONTROLS_RUN ? "runs to the next junction."
                                                    : "is one step.");
    pen_write_centred(pen_next_row(area), attr(STYLE_PLAIN), text);
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    const RoomInfo *room = client_room(&app->client);
    uint32_t waited = (uint32_t)(app->client.now - app->client.room_heard_at);
    uint32_t left = room->phase_left_ms - min_u32(waited, room->phase_left_ms);
    bool counting = room->phase == PHASE_COUNTDOWN && left > 0;
    int gap = area.height >= BLOCK_ROWS;

    area = rect_centred(area, area.width, BLOCK_ROWS);
    Problem heading = {"Get ready"};
    if (room->event)
        problem_set(&heading, "%s: %s", room->event->name, room->event->title);
    else if (events_is_practice(app))
        problem_set(&heading, "Get ready to practise");
    pen_write_centred(pen_next_row(&area), attr(STYLE_STRONG), heading.text);
    rect_cut_top(&area, gap);
    Rect number = rect_cut_top(&area, DIGIT_ROWS);
    if (counting)
        draw_number(number, (left + 999) / 1000);
    else if (room->phase != PHASE_COUNTDOWN)
        pen_write_centred(pen_next_row(&number), attr(STYLE_FAINT),
                          room->phase == PHASE_LOBBY ? "Seating the bots" : "Making the maze");
    rect_cut_top(&area, gap);
    draw_briefing(app, &area);
    rect_cut_top(&area, gap);
    draw_chips(rect_cut_top(&area, 1), &app->client);
    rect_cut_top(&area, gap);
    bool is_trial = trial_is_set_up(&app->client);
    if (room->event && room->event->format == EVENT_TIME_ATTACK)
        pen_write_centred(pen_next_row(&area), attr(STYLE_WARNING), "The attempt counts from go.");
    else if (is_trial && room->settings.daily.value)
        pen_write_centred(pen_next_row(&area), attr(STYLE_WARNING),
                          "Only a first attempt is ranked.");
    else if (room->seed_chosen && !is_trial)
        pen_write_centred(pen_next_row(&area), attr(STYLE_WARNING), "The host chose the seed.");
    pen_write_centred(pen_next_row(&area), attr(STYLE_FAINT),
                      settings_in_brief(&room->settings).text);

    if (is_trial && !room->event)
        hints_add(hints, ACTION_RESTART, "go now");
    if (client_is_host(&app->client))
        hints_add(hints, ACTION_CANCEL, "cancel");
    hints_add(hints, ACTION_BACK, "leave");
    return counting ? (left - 1) % 1000 + 1 : 0;
}

static void act(App *app, Action action) {
    if (action == ACTION_CANCEL)
        app_ask_to_cancel(app);
    else if (action == ACTION_BACK)
        app_ask_to_leave(app);
    else if (action == ACTION_RESTART && trial_is_set_up(&app->client) && !events_room(app))
        trial_restart(app);
}

const Screen COUNTDOWN_SCREEN = {draw, act, .claims = CLAIM(ACTION_RESTART)};
