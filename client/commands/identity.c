/* mazerace identity: carrying one's names to another machine. */
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "client/commands/command.h"
#include "client/commands/flags.h"
#include "client/commands/output.h"
#include "client/commands/request_flags.h"
#include "client/commands/table.h"
#include "client/io/identities.h"
#include "files/files.h"

enum { MAX_FILE_BYTES = 1024 * 1024 };

static void add_row(void *rows, const Identity *identity) {
    json_array_append_new(rows, json_pack("{ss ss ss}", "name", identity->name, "address",
                                          identity->address.text, "server", identity->server.text));
}

static CommandStatus list(const Arguments *arguments, Problem *problem) {
    static const Column COLUMNS[] = {
        {"name", "Name"}, {"address", "Claimed on"}, {"server", "Server ID"}, {0}};
    TableFormat format;
    if (!table_read_format(arguments, &format, problem))
        return COMMAND_MISUSED;
    json_t *rows = json_array();
    bool all_read = identities_each(add_row, rows, problem);
    table_print(COLUMNS, rows, format);
    if (format == FORMAT_TABLE && json_array_size(rows) == 0)
        puts("This machine has no names yet. Playing under one claims it.");
    json_decref(rows);
    return all_read ? COMMAND_DONE : COMMAND_FAILED;
}

typedef struct {
    char *name_key; /* NULL for every name */
    Buffer lines;
} Export;

static void add_line(void *context, const Identity *identity) {
    Export *export = context;
    char *key = name_key(identity->name);
    if (!export->name_key || strcmp(key, export->name_key) == 0)
        identity_format(identity, &export->lines);
    free(key);
}

/* A file is replaced by a private one. A pipe, a device or a link to one is written to. */
static bool write_secret(const char *path, Buffer *lines, Problem *problem) {
    struct stat status;
    if (!path || strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return output_write(path, lines, problem);
    /* A link such as /dev/stdout stays a link. */
    char *target = realpath(path, NULL);
    bool written = files_write_private(target ? target : path, buffer_text(lines), true, problem);
    free(target);
    return written;
}

static CommandStatus export_names(const Arguments *arguments, Problem *problem) {
    char name[NAME_SIZE];
    if (!flags_read_name(arguments, name, problem))
        return COMMAND_MISUSED;
    const char *path = arguments_text(arguments, "--output");
    Export export = {name[0] ? name_key(name) : NULL};
    bool done = identities_each(add_line, &export, problem);
    if (export.lines.length > 0) /* A damaged file does not hold back the others. */
        done &= write_secret(path, &export.lines, problem);
    else if (done)
        done = problem_set(problem, "there is nothing to export: see mazerace identity list");
    free(export.name_key);
    buffer_free(&export.lines);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

/* Mail programs and web pages put no-break spaces in the place of spaces. */
static void mend_spaces(char *text) {
    for (char *at = text; (at = strstr(at, "\xC2\xA0"));)
        at[0] = at[1] = ' ';
}

/* Lines with no identity, such as a title or the rest of a mail, are passed over. */
static bool read_lines(char *text, Buffer *identities, Problem *problem) {
    int number = 1;
    mend_spaces(text);
    for (char *line; (line = strsep(&text, "\n")); number++) {
        const char *start = strcasestr(line, IDENTITY_MARK);
        Identity identity;
        if (start && !identity_parse(start, &identity, problem))
            return problem_set(problem, "line %d: %s", number, problem->text);
        if (start)
            buffer_append(identities, &identity, sizeof identity);
    }
    return identities->length > 0 ||
           problem_set(problem, "it holds no identity: make one with mazerace identity export");
}

static CommandStatus import_names(const Arguments *arguments, Problem *problem) {
    const char *path = strcmp(arguments->operands[0], "-") ? arguments->operands[0] : "/dev/stdin";
    Buffer text = {0}, identities = {0};
    bool done = files_read_text(path, MAX_FILE_BYTES, &text, problem);
    char *lines = mem_string(buffer_text(&text));
    if (done && !read_lines(lines, &identities, problem))
        done = problem_set(problem, "%s: %s", path, problem->text);
    for (size_t at = 0; done && at < identities.length; at += sizeof(Identity)) {
        const Identity *identity = (const Identity *)(identities.bytes + at);
        done = identity_import(identity, arguments_has(arguments, "--replace"), problem);
        if (done)
            printf("This machine can now play as %s on %s\n", identity->name,
                   identity->address.text);
    }
    free(lines);
    buffer_free(&text);
    buffer_free(&identities);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

static bool check_name(void *request, Client *client, Problem *problem) {
    return !client->is_guest ||
           problem_set(problem,
                       "this machine does not hold the name '%s' on that server: see "
                       "mazerace identity list",
                       ((const Request *)request)->name);
}

static bool print_code(void *request, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    LinkInstructions how =
        link_instructions(client, &((const Request *)request)->address, &answer->link_code);
    for (size_t i = 0; i < how.count; i++)
        printf("%s\n  %s\n", how.ways[i].heading, how.ways[i].command.text);
    puts(how.warning);
    return true;
}

static CommandStatus link_key(const Arguments *arguments, Problem *problem) {
    char name[NAME_SIZE];
    Request request = {.name = name,
                       .begin = check_name,
                       .message = {MSG_GET_LINK_CODE},
                       .answer = MSG_LINK_CODE,
                       .on_answer = print_code,
                       .owner = &request};
    if (!flags_read_server(arguments, &request.address, problem) ||
        !flags_read_own_name(arguments, name, problem))
        return COMMAND_MISUSED;
    return request_run(&request, problem) ? COMMAND_DONE : COMMAND_FAILED;
}

static const Command LIST = {
    .name = "list",
    .brief = "show the names that this machine holds",
    .usage = {.synopsis = "mazerace identity list [--format F]",
              .summary = "Shows each name and its server, and no token.",
              .groups = {&FORMAT_FLAGS},
              .examples = "  mazerace identity list"},
    .run = list,
};

static const OptionGroup EXPORT_OPTIONS = {
    "Options",
    (const Option[]){
        {"--name", "NAME", "only this name"},
        {"--output", "FILE", "instead of standard output; only you can read it", "-o"},
        {0},
    },
};

static const Command EXPORT = {
    .name = "export",
    .brief = "write them out, a line each",
    .usage = {.synopsis = "mazerace identity export [--name NAME] [-o FILE]",
              .summary = "Whoever has a line can play under its name, so keep it as a password.",
              .groups = {&EXPORT_OPTIONS},
              .examples = "  mazerace identity export | ssh laptop mazerace identity import -"},
    .run = export_names,
};

static const OptionGroup IMPORT_OPTIONS = {
    "Options",
    (const Option[]){{"--replace", NULL, "overwrite a different token for the same name"}, {0}}};

static const Command IMPORT = {
    .name = "import",
    .brief = "take in what another machine exported",
    .usage = {.synopsis = "mazerace identity import FILE [--replace]",
              .summary = "Both machines can then play under these names. FILE may be - for a pipe.",
              .operands = {"FILE"},
              .groups = {&IMPORT_OPTIONS},
              .examples = "  mazerace identity import names.txt"},
    .run = import_names,
};

static const OptionGroup LINK_OPTIONS = {
    "Options", (const Option[]){{"--name", "NAME", "which of your names, if not the usual"}, {0}}};

static const Command LINK = {
    .name = "link",
    .brief = "let your ssh key play under one of them",
    .usage = {.synopsis = "mazerace identity link SERVER [--name NAME]",
              .summary =
                  "Prints an ssh command with a one-time code. The key that runs it then owns\n"
                  "the name too.",
              .operands = {"SERVER"},
              .groups = {&LINK_OPTIONS},
              .examples = "  mazerace identity link games.example.org --name Ann"},
    .run = link_key,
};

const Command IDENTITY_COMMAND = {
    .name = "identity",
    .brief = "carry your names to another machine",
    .usage = {.summary = "The first use of a name on a server claims it, with a token kept here.",
              .examples = "  mazerace identity export -o names.txt"},
    .parts = (const Command *const[]){&LIST, &EXPORT, &IMPORT, &LINK, NULL},
};
