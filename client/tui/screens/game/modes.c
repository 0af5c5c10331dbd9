#include "client/tui/screens/game/modes.h"

#include "client/tui/screens/game/coop.h"
#include "client/tui/screens/game/race.h"
#include "client/tui/screens/game/ruins.h"
#include "client/tui/screens/game/trial.h"

static const GameScreens RACE = {
    .first_message = MSG_GO,
    .roles =
        {{&RACE_SCREEN, &RACE_RESULTS_SCREEN}, [SPECTATOR] = {&RACE_SCREEN, &RACE_RESULTS_SCREEN}},
    .draw_replay = race_draw_replay,
    .quit_question = "Quit in the middle of the race?",
    .forfeit_question = "Give up this race?",
    .spectators = {"kept out of fog", "see through fog"},
};

static const GameScreens COOP = {
    .first_message = MSG_QUEST,
    .roles = {[EXPLORER] = {&EXPLORER_SCREEN, &COOP_RESULTS_SCREEN,
                            "Tell your partner what you see."},
              [NAVIGATOR] = {&NAVIGATOR_SCREEN, &COOP_RESULTS_SCREEN,
                             "Lead your partner to the star."},
              [SPECTATOR] = {&NAVIGATOR_SCREEN, &COOP_RESULTS_SCREEN}},
    .draw_replay = coop_draw_replay,
    .quit_question = "Quit, and end the game for both?",
    .forfeit_question = "Give up, for both of you?",
    .spectators = {"see only the chat", "see the map"},
    .bots_are_alike = true,
};

static const GameScreens RUINS = {
    .first_message = MSG_QUEST,
    .roles = {[EXPLORER] = {&RUINS_EXPLORER_SCREEN, &COOP_RESULTS_SCREEN},
              [NAVIGATOR] = {&RUINS_NAVIGATOR_SCREEN, &COOP_RESULTS_SCREEN},
              [SPECTATOR] = {&NAVIGATOR_SCREEN, &COOP_RESULTS_SCREEN}},
    .draw_replay = coop_draw_replay,
    .quit_question = "Quit, and end the game for both?",
    .forfeit_question = "Give up, for both of you?",
    .spectators = {"see only the chat", "see the map"},
    .bots_are_alike = true,
};

static const GameScreens TRIAL = {
    .first_message = MSG_GO,
    .roles = {{&TRIAL_SCREEN, &TRIAL_RESULTS_SCREEN},
              [SPECTATOR] = {&RACE_SCREEN, &RACE_RESULTS_SCREEN}},
    .draw_replay = trial_draw_replay,
    .quit_question = "Quit in the middle of the race?",
    .forfeit_question = "Give up this race?",
    .spectators = {"kept out of fog", "see through fog"},
};

static const char ABOUT_COOP[] = "In co-op, one explores in words while the other reads the map.";

/* The plainest row of each mode comes first. */
const ModeRow MODE_ROWS[] = {
    {&MODES[MODE_RACE], &RACE, "race", "",
     "Also co-op for two and, if you are alone, time trials and the daily maze."},
    {&MODES[MODE_RUINS], &RUINS, "co-op: the ruins", "",
     "Five short levels for two. One explores in words, and the other has an old map.",
     .hidden_settings = SETTINGS_PRESET | SETTINGS_SHAPE | SETTINGS_MATCH},
    {&MODES[MODE_COOP], &COOP, "co-op", "co-op ", ABOUT_COOP, .hidden_settings = SETTINGS_MATCH},
    {&MODES[MODE_COOP], &COOP, "co-op, explorer shown", "co-op ", ABOUT_COOP, .show_explorer = true,
     .hidden_settings = SETTINGS_MATCH},
    {&MODES[MODE_SOLO], &TRIAL, "solo time trial", "solo ",
     "You against the clock. A preset gives a fresh maze each time, and a seed the same one, with "
     "ghosts.",
     .hidden_settings = SETTINGS_RIVALS | SETTINGS_MATCH},
    {&MODES[MODE_SOLO], &TRIAL, "daily maze", "daily ",
     "One maze for everyone, new at 00:00 UTC. Only your first attempt is ranked, even if you give "
     "it up.",
     .daily = true,
     .hidden_settings = SETTINGS_CUSTOM | SETTINGS_SHAPE | SETTINGS_SEED | SETTINGS_RIVALS |
                        SETTINGS_MATCH | SETTINGS_BOARD,
     .maze_name = "maze", .warning = "Only a first attempt is ranked.",
     .alone_note = "The daily maze is played alone."},
    {&MODES[MODE_SOLO], &TRIAL, "average of five", "average ",
     "Five fresh mazes in a row. The best and the worst are dropped; a restart counts as the "
     "worst.",
     .average = true,
     .hidden_settings = SETTINGS_SHAPE | SETTINGS_SEED | SETTINGS_RIVALS | SETTINGS_MATCH,
     .warning = "A restart counts as the worst run."},
    {0},
};
enum { ROW_COUNT = COUNT_OF(MODE_ROWS) - 1 };

const ModeRow *mode_row(const SettingsPatch *settings) {
    const ModeRow *found = MODE_ROWS;
    for (const ModeRow *row = MODE_ROWS; row->mode; row++)
        if (settings_describe_mode(settings, row->mode->id) &&
            (!row->show_explorer || settings->show_explorer.value) &&
            (!row->daily || settings->daily.value) && (!row->average || settings->average.value))
            found = row;
    return found;
}

static bool begins(const Message *message, const ModeRow *row) {
    bool has_level = message->type == MSG_QUEST && message->quest.level.value > 0;
    return row->screens->first_message == message->type && row->mode->has_levels == has_level;
}

const ModeRow *mode_begun_by(const Message *message, const RoomInfo *room) {
    const ModeRow *first = MODE_ROWS;
    while (first->mode && !begins(message, first))
        first++;
    if (!first->mode)
        return NULL;
    /* Someone who joins during the results gets the last game, but the settings of the next. */
    const ModeRow *row = mode_row(&room->settings);
    return begins(message, row) ? row : first;
}

const GameScreens *mode_screens(ModeId mode) {
    return mode_row(&(SettingsPatch){MODES[mode].name})->screens;
}

void mode_step(const RoomInfo *room, int step, SettingsPatch *patch) {
    const ModeRow *row = mode_row(&room->settings);
    do
        row = &MODE_ROWS[(row - MODE_ROWS + ROW_COUNT + step) % ROW_COUNT];
    while ((row->mode->most_racers == 1 && room->seats_count > 1) ||
           (row->daily && room->spectators > 0));
    patch->mode = row->mode->name;
    patch->show_explorer = some(row->show_explorer);
    patch->daily = some(row->daily);
    patch->average = some(row->average);
    if (row->average) {
        const char *preset = room->settings.maze.preset;
        patch->maze = (MazeOptions){.preset = preset ? preset : "normal", .forget_seed = true};
    }
    if (row->hidden_settings & SETTINGS_BOARD) {
        patch->step_ms = some(DEFAULT_STEP_MS);
        patch->fog = some(0);
        patch->lag_allowance_ms = some(DEFAULT_LAG_ALLOWANCE_MS);
    }
}

bool mode_is_played_alone(const Client *client) {
    return client_seat(client) && mode_row(&client_room(client)->settings)->mode->most_racers == 1;
}
