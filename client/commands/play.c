/* mazerace play: a race against bots on a server of one's own. */
#include "client/commands/flags.h"
#include "client/commands/headless.h"
#include "client/commands/interactive.h"
#include "client/tui/terminal/terminal.h"

enum { DEFAULT_BOTS = 3 };

static const OptionGroup BOTS = {
    "Bots",
    (const Option[]){
        {"--bots", "N", "how many, 0 to 63 (3)"},
        {"--skill", "LEVEL", "easy, medium, hard or expert (the first three, in turn)"},
        {"--strategy", "S",
         "explorer (the default), wall-follower or optimal; a run behind an optimal bot is "
         "unranked"},
        {0},
    },
};

static bool read_bots(const Arguments *arguments, BotProfile bots[MAX_RACERS], uint32_t *count,
                      Problem *problem) {
    static const char *const SKILLS_IN_TURN[] = {"easy", "medium", "hard"};
    Optional wanted = {0};
    if (!arguments_number(arguments, "--bots", 0, MAX_RACERS - 1, &wanted, problem))
        return false;
    *count = value_or(wanted, DEFAULT_BOTS);
    size_t first = terminal_is_present() ? 0 : 1; /* A script should not wait for the easy one. */
    const char *skill = arguments_text(arguments, "--skill");
    for (uint32_t i = 0; i < MAX_RACERS; i++)
        if (!profile_named(&bots[i], arguments_text(arguments, "--strategy"),
                           skill ? skill
                                 : SKILLS_IN_TURN[first + i % (COUNT_OF(SKILLS_IN_TURN) - first)],
                           problem))
            return false;
    return true;
}

/* With nobody to play, the optimal bot takes the player's seat. */
static CommandStatus race_bots_only(const Arguments *arguments, const Message *create,
                                    const BotProfile *bots, uint32_t count, Problem *problem) {
    char name[NAME_SIZE];
    Preferences unused;
    HeadlessGame race = {.on_own_server = true, .bots = bots, .bot_count = count};
    if (!flags_read_name(arguments, name, problem) ||
        !interactive_read_preferences(arguments, &unused, problem) ||
        !profile_named(&race.bot.profile, "optimal", NULL, problem))
        return COMMAND_MISUSED;
    race.bot.name = name[0] ? name : NULL;
    race.bot.entry = *create;
    fputs("There is no terminal to play in, so the bots race each other.\n", stderr);
    return headless_run(&race, problem) ? COMMAND_DONE : COMMAND_FAILED;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    Entry entry;
    BotProfile bots[MAX_RACERS];
    uint32_t count;
    if (interactive_wants_chase(arguments))
        return interactive_chase(arguments, (TuiOptions){.on_own_server = true}, problem);
    if (!flags_read_create(arguments, &entry, problem) ||
        !read_bots(arguments, bots, &count, problem))
        return COMMAND_MISUSED;

    SettingsPatch *settings = &entry.message.settings;
    if (settings_describe_mode(settings, MODE_SOLO)) {
        if (arguments_has(arguments, "--bots") && count > 0)
            return command_misused(problem, "a time trial is for one player, so it takes no bots");
        count = 0;
    } else if (mode_named(settings->mode, problem)->has_roles) {
        if (arguments_has(arguments, "--bots") && count > 1)
            return command_misused(problem, "co-op is for two, so it takes at most one bot");
        count = terminal_is_present() ? min_u32(count, 1) : 1;
        settings->players = some(ROLE_COUNT);
        profile_named(&bots[0], NULL, NULL, problem);
    }
    settings->is_private = some(true);
    settings->players = some(max_u32(settings->players.value, count + 1));
    if (!terminal_is_present()) {
        settings->players = some(count + 1);
        if (!*settings_daily_warning(settings)) /* The countdown is the time to heed it. */
            settings->countdown_s = some(value_or(settings->countdown_s, 0));
        return race_bots_only(arguments, &entry.message, bots, count, problem);
    }
    TuiOptions options = {.on_own_server = true,
                          .has_entry = true,
                          .entry = entry.message,
                          .bots = bots,
                          .bot_count = count};
    return interactive_run(arguments, options, problem);
}

const Command PLAY_COMMAND = {
    .name = "play",
    .brief = "race bots now, with no server to set up",
    .usage =
        {.synopsis = "mazerace play [OPTIONS]",
         .summary =
             "Starts a private server on this machine and goes straight to the countdown.\n"
             "With --mode solo it is a time trial. With --mode coop, one bot is your partner.\n"
             "With no terminal, the bots race each other and the results are printed.",
         .groups = {&BOTS, &PLAYER_FLAGS, &CHASE_FLAGS, &MAZE_FLAGS, &ROOM_FLAGS},
         .examples = "  mazerace play --size 30x20 --fog 6 --bots 5\n"
                     "  mazerace play --mode solo --preset hard\n"
                     "  mazerace play --average\n"
                     "  mazerace play --quest ruins --role navigator"},
    .run = run,
};
