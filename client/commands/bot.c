/* mazerace bot: one bot plays one game on a server. */
#include "client/commands/command.h"
#include "client/commands/flags.h"
#include "client/commands/headless.h"

enum { MOST_RACES = 1000000 };

static const OptionGroup OPTIONS = {
    "Bot",
    (const Option[]){
        {"--room", "CODE", "join this room"},
        {"--create", NULL, "make a room; without --players, race in it alone"},
        {"--rated", NULL, "enter the bots' rated queue, which needs --name"},
        {"--races", "N", "with --rated: how many races to queue for (1)"},
        {"--match", NULL, "with --room: stay until the room's match is over"},
        {"--campaign", NULL, "in the ruins: stay until the last level is won"},
        {"--all", NULL, "with --event: wait for, and play, every game that it has there"},
        {"--name", "NAME", "claims it; without it, the bot is a guest under a free name"},
        {"--strategy", "S", "optimal (the default), explorer or wall-follower"},
        {"--skill", "LEVEL", "an explorer's: easy, medium (the default), hard or expert"},
        {"--bot-seed", "TEXT", "makes an explorer's choices repeatable"},
        {"--json", NULL, "print one JSON object for each event"},
        {"--trace", NULL, "print every message to standard error"},
        {0},
    },
};

static void print_trace(const char *line) {
    fprintf(stderr, "%s\n", line);
}

static bool read_entry(const Arguments *arguments, Entry *entry, Problem *problem) {
    bool event = arguments_has(arguments, "--event");
    bool rated = arguments_has(arguments, "--rated");
    if (arguments_has(arguments, "--room") + arguments_has(arguments, "--create") + event + rated !=
        1)
        return problem_set(problem,
                           "give either --room CODE or --create, or else --event ID or --rated");
    if (arguments_has(arguments, "--races") && !rated)
        return problem_set(problem, "--races goes with --rated");
    if (arguments_has(arguments, "--all") && (!event || arguments_has(arguments, "--practice")))
        return problem_set(problem, "--all goes with --event, and not with --practice");
    if (arguments_has(arguments, "--match") && !arguments_has(arguments, "--room"))
        return problem_set(problem, "--match goes with --room; with --create, give --first-to N");
    if (arguments_has(arguments, "--campaign") && (event || rated))
        return problem_set(problem, "--campaign goes with --room, or with --create --quest ruins");
    if (rated)
        return flags_read_rated(arguments, entry, problem);
    if (event)
        return flags_read_event(arguments, entry, problem);
    if (arguments_has(arguments, "--room"))
        return flags_read_join(arguments, entry, problem);
    if (!flags_read_create(arguments, entry, problem))
        return false;
    if (arguments_has(arguments, "--campaign") &&
        !settings_describe_mode(&entry->message.settings, MODE_RUINS))
        return problem_set(problem, "--campaign is for the ruins: add --quest ruins");
    entry->message.settings.players = some(value_or(entry->message.settings.players, 1));
    return true;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    HeadlessGame race = {.as_json = arguments_has(arguments, "--json")};
    Entry entry = {0};
    char name[NAME_SIZE];
    Token invitation;
    Optional races = {0};
    const char *skill = arguments_text(arguments, "--skill");
    const char *strategy = arguments_text(arguments, "--strategy");
    if (!strategy)
        strategy = skill ? "explorer" : "optimal";
    if (!flags_read_server(arguments, &race.address, problem) ||
        !read_entry(arguments, &entry, problem) || !flags_read_name(arguments, name, problem) ||
        !flags_read_invitation(arguments, &invitation, problem) ||
        !arguments_number(arguments, "--races", 1, MOST_RACES, &races, problem) ||
        !profile_named(&race.bot.profile, strategy, skill, problem))
        return COMMAND_MISUSED;

    /* Guests cannot enter an event, so the bot claims a name that is all but sure to be free. */
    if (!name[0] && entry.message.type == MSG_EVENT_PLAY)
        snprintf(name, sizeof name, "%s %.6s", profile_bot_name(race.bot.profile),
                 token_secret().text);
    race.plays_campaign = arguments_has(arguments, "--campaign");
    race.rated_races = value_or(races, 1);
    race.bot.invitation = invitation.text[0] ? invitation.text : NULL;
    race.bot.plays_whole_event = arguments_has(arguments, "--all");
    race.bot.plays_match = arguments_has(arguments, "--match");
    race.bot.name = name[0] ? name : NULL;
    race.bot.seed = arguments_text(arguments, "--bot-seed");
    race.bot.entry = entry.message;
    race.bot.trace = arguments_has(arguments, "--trace") ? print_trace : NULL;
    return headless_run(&race, problem) ? COMMAND_DONE : COMMAND_FAILED;
}

const Command BOT_COMMAND = {
    .name = "bot",
    .brief = "send a bot to play one game on a server",
    .usage = {.synopsis =
                  "mazerace bot SERVER (--room CODE | --create | --rated | --event ID) [OPTIONS]",
              .summary = "Plays one game, prints how it went, and exits.\n"
                         "With --first-to or --match, it plays a whole match.\n"
                         "With --create --average, it plays a whole set of five.",
              .operands = {"SERVER"},
              .groups = {&OPTIONS, &EVENT_FLAGS, &ROOM_FLAGS, &MAZE_FLAGS},
              .examples =
                  "  mazerace bot localhost --create --players 2 --strategy explorer --json\n"
                  "  mazerace bot localhost --rated --races 5 --name Robo --skill hard"},
    .run = run,
};
