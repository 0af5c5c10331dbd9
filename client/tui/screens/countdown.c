#include "client/tui/screens/countdown.h"

#include <string.h>

#include "client/tui/screens/game/trial.h"
#include "client/tui/screens/setting_rows.h"
#include "client/tui/widgets/match.h"
#include "client/tui/widgets/rated.h"
#include "client/tui/widgets/ruins_panel.h"

enum { DIGIT_ROWS = 5, DIGIT_DOTS = 3, DIGIT_COLUMNS = 8, BLOCK_ROWS = 15, MOST_CHIPS = 16 };
enum { BRIEFING_COLUMNS = 56, BRIEFING_ROWS = 2 };

/* Each numeral is five rows of three dots. One octal digit gives one row, from the top. */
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

/* Names the ghosts and bots of a quick race. The text is empty for any other. */
static Text describe_stand_ins(const RoomInfo *room) {
    Text text = {""};
    for (uint32_t i = 1; i < room->seats_count && room->seats[0].wants_rivals.value; i++) {
        const Badge *badge = &room->seats[i].badge;
        if (badge->ghost.value || room->seats[i].server_bot)
            text = formatted("%s%s%s (%s)", text.text, text.text[0] ? ", " : "Against ",
                             badge->name, badge_kind(badge));
    }
    return text;
}

/* A level's briefing may take two rows. */
static void draw_level_briefing(Rect *area, const char *text) {
    Rect rows = rect_centred((Rect){area->x, area->y, area->width, 2}, BRIEFING_COLUMNS, 2);
    draw_paragraph(&rows, attr(STYLE_PLAIN), text);
    rect_cut_top(area, 2);
}

static void draw_briefing(const Ui *ui, Rect *area) {
    const SeatInfo *seat = client_seat(&ui->client);
    if (!seat)
        return;
    const RoleScreens *roles = mode_row(&client_room(&ui->client)->settings)->screens->roles;
    uint32_t level = settings_ruins_level(&client_room(&ui->client)->settings);
    if (seat->role && (level || roles->briefing)) {
        CoopRole role = strcmp(seat->role, ROLE_NAMES[EXPLORER]) == 0 ? EXPLORER : NAVIGATOR;
        draw_centred_line(area, attr(STYLE_ACCENT), formatted("You are the %s.", seat->role).text);
        if (level)
            draw_level_briefing(area, RUINS_LEVELS[level - 1].briefings[role]);
        else
            draw_centred_line(area, attr(STYLE_PLAIN), roles[role].briefing);
        return;
    }
    Rect row = rect_centred(rect_cut_top(area, 1), 30, 1);
    Pen pen = pen_next_row(&row);
    pen_write(&pen, attr(STYLE_PLAIN), "You are ");
    pen_chip(&pen, &seat->badge, true);
    pen_write(&pen, attr(STYLE_PLAIN), ". Race to the ");
    pen_printf(&pen, attr(STYLE_EXIT), " %s ", exit_glyph());

    bool rebound = false;
    for (Action action = ACTION_UP; action <= ACTION_RIGHT; action++)
        rebound |= ui->keymap->chosen[action];
    Text text = formatted(
        "%s %s",
        rebound || area->width < BRIEFING_COLUMNS ? "A key" : "Arrows, WASD or hjkl: a key",
        ui->steering.controls == CONTROLS_RUN ? "runs to the next junction." : "is one step.");
    draw_centred_line(area, attr(STYLE_PLAIN), text.text);
}

static bool can_restart(const Client *client) {
    const RoomInfo *room = client_room(client);
    return client_seat(client) && !room->event && mode_row(&room->settings)->mode->is_trial;
}

/* A rated race may interrupt a time trial, so its countdown must not look like the trial's. */
static void draw_rated_banner(Rect *area, const Client *client) {
    const char *words =
        client_seat(client) ? "YOUR RATED RACE IS STARTING" : "A RATED RACE IS STARTING";
    Pen pen = pen_next_row(area);
    pen_repeat(&pen, attr(STYLE_SELECTED), " ", (pen.width - (int)strlen(words)) / 2);
    pen_write(&pen, attr(STYLE_SELECTED), words);
    pen_repeat(&pen, attr(STYLE_SELECTED), " ", pen.width);
}

/* Draws the one thing that a racer most needs to know about this game. */
static void draw_note(const Ui *ui, Rect *area) {
    const RoomInfo *room = client_room(&ui->client);
    const ModeRow *row = mode_row(&room->settings);
    bool alone = mode_is_played_alone(&ui->client);
    if (room->event && stage_kind(room->event->format) == STAGE_MAZE)
        draw_centred_line(area, attr(STYLE_WARNING), "The attempt counts from go.");
    else if (room->rated.value && client_seat(&ui->client))
        draw_centred_line(area, attr(STYLE_WARNING), RATED_WARNING);
    else if (alone && row->warning)
        draw_centred_line(area, attr(STYLE_WARNING), row->warning);
    else if (*ui_bot_warning(ui))
        draw_centred_line(area, attr(STYLE_WARNING), ui_bot_warning(ui));
    else if (describe_stand_ins(room).text[0])
        draw_centred_line(area, attr(STYLE_PLAIN), describe_stand_ins(room).text);
    else if (room->seed_chosen && !alone)
        draw_centred_line(area, attr(STYLE_WARNING), "The host chose the seed.");
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const RoomInfo *room = client_room(&ui->client);
    uint32_t left = client_phase_left(&ui->client);
    bool counting = room->phase == PHASE_COUNTDOWN && left > 0;
    /* The names, with their wins or ratings, come before the gaps, and then before the briefing. */
    bool lists = room->match || room->rated.value;
    int racer_rows = lists ? clamp_int((int)room->seats_count, 1, MOST_CHIPS) : 1;
    int gap = area.height >= BLOCK_ROWS + racer_rows - 1;
    bool briefs = !lists || (room->match && room->match->race == 1) ||
                  area.height >= 1 + DIGIT_ROWS + BRIEFING_ROWS + racer_rows;

    uint32_t level = settings_ruins_level(&room->settings);
    area = rect_centred(area, area.width, BLOCK_ROWS + racer_rows - 1 + (level > 0));
    Text heading = room->match && room->match->race ? match_title(room) : (Text){"Get ready"};
    if (room->event)
        heading = formatted("%s: %s", room->event->name, room->event->title);
    else if (level)
        heading = ruins_title(level);
    else if (ui_is_practice(ui))
        heading = formatted("Get ready to practise");
    if (room->rated.value)
        draw_rated_banner(&area, &ui->client);
    else
        draw_centred_line(&area, attr(STYLE_STRONG), heading.text);
    rect_cut_top(&area, gap);
    Rect number = rect_cut_top(&area, DIGIT_ROWS);
    if (counting)
        draw_number(number, (left + 999) / 1000);
    else if (room->phase != PHASE_COUNTDOWN)
        draw_centred_line(&number, attr(STYLE_FAINT),
                          room->phase == PHASE_LOBBY && ui->is_local ? "Seating the bots"
                                                                     : "Making the maze");
    rect_cut_top(&area, gap);
    if (briefs)
        draw_briefing(ui, &area);
    rect_cut_top(&area, gap);
    if (room->match)
        match_draw_seats(rect_cut_top(&area, racer_rows), &ui->client);
    else if (room->rated.value) /* One row is kept for the warning. */
        rated_draw_seats(rect_cut_top(&area, clamp_int(racer_rows, 0, area.height - 1)),
                         &ui->client);
    else
        draw_chips(rect_cut_top(&area, 1), &ui->client);
    rect_cut_top(&area, gap);
    draw_note(ui, &area);
    draw_centred_line(&area, attr(STYLE_FAINT), settings_in_brief(&room->settings).text);

    if (can_restart(&ui->client))
        hints_add(hints, ACTION_RESTART, "go now");
    if (client_is_host(&ui->client))
        hints_add(hints, ACTION_CANCEL, "cancel");
    hints_add(hints, ACTION_BACK, "leave");
    return counting ? (left - 1) % 1000 + 1 : 0;
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_CANCEL)
        ui_ask_to_cancel(ui);
    else if (action == ACTION_BACK)
        ui_ask_to_leave(ui);
    else if (action == ACTION_RESTART && can_restart(&ui->client))
        trial_press_restart(ui);
}

const Screen COUNTDOWN_SCREEN = {.act = act, .draw = draw, .claims = CLAIM(ACTION_RESTART)};
