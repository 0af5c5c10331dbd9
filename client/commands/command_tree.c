#include "client/commands/command_tree.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "cli/manual.h"
#include "client/commands/flags.h"

enum { MOST_PARTS = 32 };

const Command MAZERACE = {
    .name = "mazerace",
    .usage = {.summary = "Maze races in a terminal. To host them for others, run mazerace-server.",
              .examples = "  mazerace play"},
    .parts =
        (const Command *const[]){&PLAY_COMMAND, &JOIN_COMMAND, &WATCH_COMMAND, &BOT_COMMAND,
                                 &MAZE_COMMAND, &BOARD_COMMAND, &RATINGS_COMMAND, &HISTORY_COMMAND,
                                 &STATS_COMMAND, &SPLITS_COMMAND, &REPLAY_COMMAND, &REPORT_COMMAND,
                                 &IDENTITY_COMMAND, &EVENT_COMMAND, &ADMIN_COMMAND, &BENCH_COMMAND,
                                 &KIOSK_COMMAND, NULL},
};

void command_print_overview(const Command *command, const char *path, FILE *out) {
    fprintf(out, "Usage: %s COMMAND [OPTIONS]\n\n%s\n\nCommands:\n", path, command->usage.summary);
    for (const Command *const *part = command->parts; *part; part++)
        fprintf(out, "  %-11s %s\n", (*part)->name, (*part)->brief);
    fprintf(out, "\nEach has its own --help.\n\nExample:\n%s\n", command->usage.examples);
}

const Command *command_part_named(const Command *command, const char *name, Problem *problem) {
    const char *names[MOST_PARTS];
    size_t count = 0;
    for (; command->parts[count]; count++)
        names[count] = command->parts[count]->name;
    int index = text_choose("command", name, names, count, sizeof names[0], problem);
    return index < 0 ? NULL : command->parts[index];
}

Usage command_usage(const Command *command) {
    Usage usage = command->usage;
    size_t count = 0;
    while (usage.groups[count])
        count++;
    if (strstr(usage.synopsis, "SERVER"))
        usage.groups[count] = &CONNECTION_FLAGS;
    return usage;
}

static void add_to_manual(const Command *command, Buffer *path) {
    size_t length = path->length;
    buffer_printf(path, "%s%s", length ? " " : "", command->name);
    for (const Command *const *part = command->parts; part && *part; part++)
        add_to_manual(*part, path);
    if (!command->parts) {
        Usage usage = command_usage(command);
        manual_add_usage(&usage, buffer_text(path), stdout);
    }
    path->length = length;
}

void command_tree_print_manual(const char *version) {
    manual_begin("mazerace", version, "multiplayer maze races in a terminal", stdout);
    manual_add_section("SYNOPSIS", "mazerace COMMAND [OPTIONS]", stdout);
    manual_add_section(
        "DESCRIPTION",
        "mazerace play starts a race against bots. Steer with the arrows, WASD or hjkl. "
        "SERVER is HOST, HOST:PORT or [IPV6]:PORT, and the default port is 7337. Each command "
        "follows.",
        stdout);
    Buffer path = {0};
    add_to_manual(&MAZERACE, &path);
    buffer_free(&path);
    manual_add_section(
        "FILES",
        "Settings are read from ~/.config/mazerace/settings.ini. Identities, known-servers and the "
        "records of mazerace play are in ~/.local/share/mazerace. XDG_CONFIG_HOME and "
        "XDG_DATA_HOME move them.",
        stdout);
    manual_end("mazerace-server(6), and the pages in share/doc/mazerace", stdout);
}

void command_tree_print_completions(int count, char **words) {
    const Command *command = &MAZERACE;
    Problem unknown;
    for (; command && command->parts && count > 0; count--)
        command = command_part_named(command, *words++, &unknown);
    if (!command)
        return;
    for (const Command *const *part = command->parts; part && *part; part++)
        puts((*part)->name);
    if (command == &MAZERACE)
        puts("--version");
    if (command->parts) {
        puts("--help");
    } else {
        Usage usage = command_usage(command);
        usage_print_completions(&usage, count, words, stdout);
    }
}
