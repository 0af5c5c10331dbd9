#include "client/commands/flags.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "files/files.h"

const OptionGroup MAZE_FLAGS = {
    "Maze",
    (const Option[]){
        {"--preset", "P", "easy, normal (the default), hard, marathon or circuit"},
        {"--id", "MAZE_ID", "exactly this maze"},
        {"--algorithm", "A",
         "backtracker, prim, wilson, kruskal, hunt-and-kill, growing-tree, eller, division, "
         "sidewinder, binary-tree or mixed"},
        {"--size", "WxH", "in cells (14x11); a room takes 2x2 to 256x256"},
        {"--seed", "TEXT", "any text; without it, a secret one is drawn"},
        {"--loops", "PERCENT", "open this share of the dead ends, for several routes"},
        {"--ends", "E", "start and exit: corners (the default), random or farthest"},
        {"--route", "MIN-MAX", "search for a maze whose shortest route has this many steps"},
        {0},
    },
};

const OptionGroup ROOM_FLAGS = {
    "Room",
    (const Option[]){
        {"--mode", "MODE", "race (the default), solo for a time trial, or coop"},
        {"--quest", "Q", "co-op's game: ruins, or classic (the default)"},
        {"--level", "N", "of the ruins, 1 to 5 (1)"},
        {"--daily", NULL, "a time trial on the server's maze of the day"},
        {"--average", NULL, "five time trials on fresh mazes; the best and the worst are dropped"},
        {"--role", "ROLE", "yours in co-op: explorer or navigator"},
        {"--show-explorer", NULL, "easy co-op: the navigator always sees the explorer; unranked"},
        {"--players", "N", "start once this many are ready, 1 to 64"},
        {"--step-ms", "MS", "the pace: one step in this time, 10 to 1000 (80)"},
        {"--countdown", "S", "seconds before go, 0 to 60 (3)"},
        {"--fog", "CELLS", "racers see only this many steps, up to 32 (0: no fog)"},
        {"--open-fog", NULL, "let spectators see through fog, or see the co-op map; unranked"},
        {"--lag-allowance", "MS", "how late a finish may arrive for free, 0 to 5000 (400)"},
        {"--time-limit", "S", "up to 86400 (0: five minutes, or more for a large maze)"},
        {"--first-to", "N", "a match, which ends when someone has won this many races"},
        {"--finish-window", "S|auto", "a race ends this long after its first finish"},
        {"--private", NULL, "keep the room out of the lobby's list"},
        {"--password", "TEXT", "the room's password"},
        {0},
    },
};

const OptionGroup PLAYER_FLAGS = {
    "Player",
    (const Option[]){
        {"--name", "NAME", "up to 20 characters (from the settings file, or your login)"},
        {"--controls", "run|step", "a key runs to the next junction (the default), or is one step"},
        {"--ghost", "best|record|off",
         "in a time trial, race your best run (the default), or the record"},
        ZOOM_FLAG,
        {0},
    },
};

const OptionGroup CONNECTION_FLAGS = {
    "Connection",
    (const Option[]){
        {"--fingerprint", "HEX", "trust only this certificate, as in the server's join line"},
        {"--server-password-file", "F", "a file with the password of a private server"},
        {"--tls", NULL, "use TLS also on loopback"},
        {"--plain", NULL, "use no TLS; another machine's server then takes you for a guest"},
        {0},
    },
};

const OptionGroup EVENT_FLAGS = {
    "Event",
    (const Option[]){
        {"--event", "ID", "this event; its first four characters may do"},
        {"--maze", "N", "start an attempt on this maze of a time attack"},
        {"--practice", NULL, "a time trial with the event's settings, on another maze"},
        {"--invitation", "CODE", "claims the name that an organiser or the host has kept for you"},
        {0},
    },
};

bool flags_read_maze(const Arguments *arguments, MazeOptions *maze, Problem *problem) {
    *maze = (MazeOptions){
        .id = arguments_text(arguments, "--id"),
        .preset = arguments_text(arguments, "--preset"),
        .algorithm = arguments_text(arguments, "--algorithm"),
        .ends = arguments_text(arguments, "--ends"),
        .seed = arguments_text(arguments, "--seed"),
    };
    const char *size = arguments_text(arguments, "--size");
    const char *route = arguments_text(arguments, "--route");
    const char *loops = arguments_text(arguments, "--loops");
    return (!size || maze_options_read_size(maze, size, problem)) &&
           (!route || maze_options_read_route(maze, route, problem)) &&
           (!loops || maze_options_read_loops(maze, loops, problem));
}

static bool read_window(const Arguments *arguments, SettingsPatch *patch, Problem *problem) {
    const char *text = arguments_text(arguments, "--finish-window");
    if (!text || strcasecmp(text, "auto") != 0)
        return arguments_number(arguments, "--finish-window", 0, MAX_FINISH_WINDOW_S,
                                &patch->finish_window_s, problem);
    patch->auto_window = some(true);
    return true;
}

bool flags_read_quest(const Arguments *arguments, SettingsPatch *patch, Problem *problem) {
    static const struct {
        const char *name;
        ModeId mode;
    } QUESTS[] = {{"ruins", MODE_RUINS}, {"classic", MODE_COOP}};
    const char *name = arguments_text(arguments, "--quest");
    Optional level = {0};
    if (!arguments_number(arguments, "--level", 1, LEVEL_COUNT, &level, problem))
        return false;
    if (!name && !level.set)
        return true;
    int quest = name ? TEXT_CHOOSE("quest", name, QUESTS, problem) : 0;
    const Mode *mode = patch->mode ? mode_named(patch->mode, problem) : &MODES[MODE_COOP];
    if (quest < 0 || !mode)
        return false;
    if (!mode->has_roles)
        return problem_set(problem, "--quest and --level are for --mode coop");
    patch->mode = MODES[QUESTS[quest].mode].name;
    if (level.set && (QUESTS[quest].mode != MODE_RUINS || maze_options_name_a_kind(&patch->maze)))
        return problem_set(problem, "--level chooses a maze of the ruins: add only a seed to it");
    patch->maze.preset = level.set ? LEVEL_PRESETS[level.value - 1].name : patch->maze.preset;
    return true;
}

bool flags_read_room(const Arguments *arguments, SettingsPatch *patch, Problem *problem) {
    patch->mode = arguments_text(arguments, "--mode");
    patch->password = arguments_text(arguments, "--password");
    patch->role = arguments_text(arguments, "--role");
    patch->show_explorer = some(arguments_has(arguments, "--show-explorer"));
    patch->daily = arguments_has(arguments, "--daily") ? some(true) : (Optional){0};
    patch->average = arguments_has(arguments, "--average") ? some(true) : (Optional){0};
    patch->is_private = some(arguments_has(arguments, "--private"));
    patch->open_fog = some(arguments_has(arguments, "--open-fog"));
    return arguments_number(arguments, "--players", 1, MAX_RACERS, &patch->players, problem) &&
           arguments_number(arguments, "--step-ms", MIN_STEP_MS, MAX_STEP_MS, &patch->step_ms,
                            problem) &&
           arguments_number(arguments, "--countdown", 0, MAX_COUNTDOWN_S, &patch->countdown_s,
                            problem) &&
           arguments_number(arguments, "--fog", 0, MAX_FOG, &patch->fog, problem) &&
           arguments_number(arguments, "--lag-allowance", 0, MAX_LAG_ALLOWANCE_MS,
                            &patch->lag_allowance_ms, problem) &&
           arguments_number(arguments, "--time-limit", 0, MAX_TIME_LIMIT_S, &patch->time_limit_s,
                            problem) &&
           arguments_number(arguments, "--first-to", 0, MAX_FIRST_TO, &patch->first_to, problem) &&
           read_window(arguments, patch, problem) && flags_read_quest(arguments, patch, problem);
}

bool flags_read_create(const Arguments *arguments, Entry *entry, Problem *problem) {
    SettingsPatch patch = {0};
    Settings settings;
    if (!flags_read_maze(arguments, &patch.maze, problem) ||
        !flags_read_room(arguments, &patch, problem) ||
        !settings_create(&settings, &patch, problem))
        return false;

    /* What was typed may not be fit for the wire, so the checked form is sent in its place. */
    memcpy(entry->seed, settings.maze.spec.seed, sizeof entry->seed);
    patch.maze = settings.daily ? (MazeOptions){0} : maze_recipe_request(&settings.maze);
    patch.mode = settings.mode->name;
    patch.maze.seed = entry->seed[0] ? entry->seed : NULL;
    entry->message = (Message){MSG_CREATE, .settings = patch};
    return true;
}

/* A player who joins a room may give --role, and with it --mode and --quest. */
static bool is_about_role(const Arguments *arguments, const Option *option) {
    return arguments_has(arguments, "--room") && arguments_has(arguments, "--role") &&
           (strcmp(option->name, "--role") == 0 || strcmp(option->name, "--mode") == 0 ||
            strcmp(option->name, "--quest") == 0);
}

bool flags_forbid_new_room(const Arguments *arguments, Problem *problem) {
    const OptionGroup *const groups[] = {&MAZE_FLAGS, &ROOM_FLAGS};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        for (const Option *option = groups[i]->options; option->name; option++)
            if (arguments_has(arguments, option->name) && strcmp(option->name, "--password") != 0 &&
                !is_about_role(arguments, option))
                return problem_set(problem, "%s is for a new room, so it needs --create",
                                   option->name);
    return true;
}

bool flags_read_join(const Arguments *arguments, Entry *entry, Problem *problem) {
    const char *code = arguments_text(arguments, "--room");
    const char *password = arguments_text(arguments, "--password");
    if (!code)
        return problem_set(problem, "--room CODE is missing");
    const char *role = arguments_text(arguments, "--role");
    CoopRole checked;
    entry->message = (Message){MSG_JOIN, .join = {entry->code.text, password, .role = role}};
    return (!role || role_named(role, &checked, problem)) &&
           room_code_parse(code, &entry->code, problem) &&
           (!password || password_check(password, problem)) &&
           flags_forbid_new_room(arguments, problem);
}

bool flags_read_rated(const Arguments *arguments, Entry *entry, Problem *problem) {
    const OptionGroup *const groups[] = {&MAZE_FLAGS, &ROOM_FLAGS};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        for (const Option *option = groups[i]->options; option->name; option++)
            if (arguments_has(arguments, option->name))
                return problem_set(problem, "a rated race has fixed rules: leave out %s",
                                   option->name);
    entry->message = (Message){MSG_QUEUE};
    return true;
}

bool flags_check_event_id(const char *id, Problem *problem) {
    size_t length = strlen(id);
    for (size_t i = 0; i < length; i++)
        length = isalnum((unsigned char)id[i]) ? length : 0;
    return (length > 0 && length <= TOKEN_LENGTH) ||
           problem_set(problem, "'%.40s' is not an event's ID: see mazerace event list", id);
}

bool flags_read_event(const Arguments *arguments, Entry *entry, Problem *problem) {
    Optional maze = {0};
    EventRequest request = {arguments_text(arguments, "--event")};
    if (!flags_check_event_id(request.event, problem) ||
        !arguments_number(arguments, "--maze", 1, MAX_STAGES, &maze, problem))
        return false;
    request.stage = maze.set ? some(maze.value - 1) : maze;
    request.practice = some(arguments_has(arguments, "--practice"));
    entry->message = (Message){MSG_EVENT_PLAY, .event_request = request};
    return flags_forbid_new_room(arguments, problem);
}

bool flags_read_invitation(const Arguments *arguments, Token *code, Problem *problem) {
    const char *typed = arguments_text(arguments, "--invitation");
    *code = (Token){0};
    if (!arguments_has(arguments, "--event") &&
        (arguments_has(arguments, "--maze") || arguments_has(arguments, "--practice")))
        return problem_set(problem, "--maze and --practice go with --event");
    if (typed && !arguments_has(arguments, "--name"))
        return problem_set(problem, "--invitation needs the name that it is for: add --name");
    return !typed || token_parse(typed, code) ||
           problem_set(problem, "an invitation's code has 26 letters and digits: copy it whole");
}

bool flags_read_server(const Arguments *arguments, Address *address, Problem *problem) {
    const char *fingerprint = arguments_text(arguments, "--fingerprint");
    bool tls = fingerprint || arguments_has(arguments, "--tls"),
         plain = arguments_has(arguments, "--plain");
    if (!address_parse(arguments->operands[0], DEFAULT_PORT, address, problem))
        return false;
    if (address->port == 0)
        return problem_set(problem,
                           "port 0 is not one to connect to: use the port that the server printed");
    if (tls && plain)
        return problem_set(problem, "--plain goes with neither --tls nor --fingerprint");
    if (tls || plain)
        address->transport = tls ? TRANSPORT_TLS : TRANSPORT_PLAIN;
    const char *password_file = arguments_text(arguments, "--server-password-file");
    return (!fingerprint || fingerprint_parse(fingerprint, &address->fingerprint, problem)) &&
           (!password_file ||
            files_read_line(password_file, address->password, sizeof address->password, problem));
}

bool flags_read_name(const Arguments *arguments, char name[NAME_SIZE], Problem *problem) {
    const char *typed = arguments_text(arguments, "--name");
    name[0] = '\0';
    return !typed || name_clean(typed, name, problem);
}
