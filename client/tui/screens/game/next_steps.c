#include "client/tui/screens/game/next_steps.h"

#include "base/duration.h"
#include "base/text.h"
#include "client/core/ladder.h"

/* The race starts when the room has this many racers. It is 0 unless a bot is on its way. */
static uint32_t awaited_racers;

void next_steps_draw_medal(const Ui *ui, Rect *area) {
    static const Style STYLES[MEDAL_COUNT] = {STYLE_FAINT, STYLE_AMBER, STYLE_SILVER, STYLE_GOLD};
    const Result *own = client_own_result(&ui->client);
    if (!ui->is_local || !own || !own->time_ms.set)
        return;
    uint32_t par_ms = client_results(&ui->client)->par_ms;
    Medal medal = medal_for(own->time_ms.value, par_ms);
    Pen pen = pen_next_row(area);
    pen_printf(&pen, attr(STYLES[medal]), medal ? " %s medal " : "%s medal", MEDAL_NAMES[medal]);
    if (medal < MEDAL_GOLD)
        draw_line(area, attr(STYLE_FAINT),
                  formatted("%s at %s", MEDAL_NAMES[medal + 1],
                            duration_exact(medal_time_ms(medal + 1, par_ms)).text)
                      .text);
}

/* In a match, only the match's end counts as a win. */
static bool has_won(const Ui *ui) {
    const Results *results = client_results(&ui->client);
    const Result *own = client_own_result(&ui->client);
    return ui->is_local && client_is_host(&ui->client) && !awaited_racers && own &&
           own->place.value == 1 && (!results->match || results->match->over) &&
           settings_describe_mode(&client_room(&ui->client)->settings, MODE_RACE);
}

/* Returns LEVEL_NONE if no bot is on offer. An optimal bot never is, since nobody can beat it. */
static BotLevel offered_level(const Ui *ui) {
    BotLevel level = ui_bot_level(ui);
    bool has_seat = client_room(&ui->client)->seats_count < MAX_RACERS;
    return has_won(ui) && has_seat && level < LEVEL_EXPERT ? level + 1 : LEVEL_NONE;
}

static const Preset *offered_preset(const Ui *ui) {
    uint32_t route_steps = client_results(&ui->client)->par_ms / ui->client.race.rules.step_ms;
    return has_won(ui) ? preset_after(route_steps) : NULL;
}

static void draw_offer(const Ui *ui, Rect *area, Action action, const char *kind,
                       const char *name) {
    Pen pen = pen_next_row(area);
    pen_write(&pen, attr(STYLE_ACCENT), keymap_label(ui->keymap, action).text);
    Text words = formatted(" next %s ", kind);
    bool fits = text_width(words.text) + text_width(name) <= pen.width;
    pen_write(&pen, attr(STYLE_PLAIN), fits ? words.text : " next: ");
    pen_write(&pen, attr(STYLE_STRONG), name);
}

void next_steps_draw_offers(const Ui *ui, Rect *area) {
    BotLevel level = offered_level(ui);
    const Preset *preset = offered_preset(ui);
    if (level != LEVEL_NONE)
        draw_offer(ui, area, ACTION_NEXT_BOT, "bot:", profile_bot_name(profile_of_level(level)));
    if (preset)
        draw_offer(ui, area, ACTION_NEXT_PRESET, "maze:", preset->name);
}

void next_steps_act(Ui *ui, Action action) {
    const RoomInfo *room = client_room(&ui->client);
    BotLevel level = offered_level(ui);
    const Preset *preset = offered_preset(ui);
    if (action == ACTION_NEXT_BOT && level != LEVEL_NONE) {
        awaited_racers = room->seats_count + 1;
        ui_add_bots(ui, (BotProfile[]){profile_of_level(level)}, 1);
    } else if (action == ACTION_NEXT_PRESET && preset) {
        MazeOptions maze = {.preset = preset->name, .forget_seed = true};
        ui_send(ui, (Message){MSG_CONFIGURE, .settings = {.maze = maze}});
        ui_send(ui, (Message){MSG_START});
    }
}

void next_steps_take(Ui *ui, const Message *message) {
    const RoomInfo *room = &message->room;
    if (message->type != MSG_ROOM || !awaited_racers)
        return;
    bool is_waiting = room->phase == PHASE_RESULTS;
    if (is_waiting && room->seats_count < awaited_racers)
        return;
    awaited_racers = 0;
    if (is_waiting)
        ui_send(ui, (Message){MSG_START});
}
