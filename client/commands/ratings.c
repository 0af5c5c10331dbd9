/* mazerace ratings: the ladder, or one player's rating over time. */
#include <string.h>

#include "client/commands/request_flags.h"
#include "client/core/rating_words.h"

static const OptionGroup OPTIONS = {
    "Options",
    (const Option[]){
        {"--bots", NULL, "the bots' ladder"},
        {"--history", NULL, "one player's rating after each game, the latest first"},
        {"--name", "NAME", "whose history, or whose row a table marks (yours)"},
        {0},
    },
};

static const Column TABLE_COLUMNS[] = {
    {"place", "#", true},
    {"name", "Name"},
    {"rating", "Rating", true},
    {"tier", "Tier"},
    {"games", "Games", true},
    {"note", "Note"},
    {0},
};

static const Column DATA_COLUMNS[] = {{"place"}, {"name"},  {"rating"}, {"mu"},
                                      {"sigma"}, {"games"}, {0}};

static const Column HISTORY_COLUMNS[] = {
    {"when", "When (UTC)"},
    {"date"},
    {"place", "Place", true},
    {"out_of", "Of", true},
    {"rating", "Rating", true},
    {"rating_change", "Change", true},
    {"run", "Run"},
    {0},
};

static json_t *describe_row(const RatingRow *row, const RatingRow *own, TableFormat format) {
    json_t *object = json_pack("{sI ss sI sf sf sI}", "place", (json_int_t)row->place, "name",
                               row->name, "rating", (json_int_t)row->shown.rating, "mu", row->mu,
                               "sigma", row->sigma, "games", (json_int_t)row->shown.games);
    if (format == FORMAT_TABLE)
        json_object_update_new(object, json_pack("{ss ss sb}", "tier", row->shown.tier, "note",
                                                 row->shown.provisional ? "provisional" : "", "own",
                                                 own && strcmp(own->name, row->name) == 0));
    return object;
}

/* Returns whether there is another page, and then asks for it. */
static bool ask_for_more(PagedTable *table, Client *client, uint32_t count, uint32_t total) {
    bool more = paging_continues(&table->paging, &table->message.get_ratings.offset, count, total);
    if (more)
        request_follow_up(client, &table->message);
    return more;
}

static bool take_ladder(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    PagedTable *table = owner;
    const Ratings *page = &answer->ratings;
    for (uint32_t i = 0; i < page->rows_count; i++)
        json_array_append_new(table->rows, describe_row(&page->rows[i], page->own, table->format));
    if (ask_for_more(table, client, page->rows_count, page->total))
        return true;
    if (table->format == FORMAT_TABLE)
        printf("Ratings of %s: %u\n\n", page->bots ? "bots" : "people", page->total);
    if (table->format == FORMAT_TABLE && page->total == 0)
        printf("Nobody has a rating yet. Get one with mazerace %s SERVER --rated.\n",
               page->bots ? "bot" : "join");
    table_print(table->format == FORMAT_TABLE ? TABLE_COLUMNS : DATA_COLUMNS, table->rows,
                table->format);
    return true;
}

static json_t *describe_game(const RatedGame *game, TableFormat format) {
    json_t *change = format == FORMAT_TABLE
                         ? json_string(rating_difference(game->before, game->rating).text)
                         : json_integer((json_int_t)game->rating - game->before);
    return json_pack("{ss ss ss sI sI sI so}", "run", game->run, "date", date_iso(game->date).text,
                     "when", date_minute(game->date).text, "place", (json_int_t)game->place,
                     "out_of", (json_int_t)game->out_of, "rating", (json_int_t)game->rating,
                     "rating_change", change);
}

static bool take_history(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    PagedTable *table = owner;
    const RatingHistory *page = &answer->rating_history;
    for (uint32_t i = 0; i < page->rows_count; i++)
        json_array_append_new(table->rows, describe_game(&page->rows[i], table->format));
    if (ask_for_more(table, client, page->rows_count, page->total))
        return true;
    if (table->format == FORMAT_TABLE && page->own)
        printf("Rating of %s: %u, place %u\n%s\n\n", page->name, page->own->shown.rating,
               page->own->place, rating_standing(&page->own->shown).text);
    else if (table->format == FORMAT_TABLE)
        printf("%s has no rating among %s.\n", page->name,
               page->bots ? "bots" : "people. For a bot, add --bots");
    table_print(HISTORY_COLUMNS, table->rows, table->format);
    return true;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    PagedTable table = {.paging.all = true};
    Request request = {.answer = MSG_RATINGS, .on_answer = take_ladder};
    char name[NAME_SIZE];
    if (!flags_read_request_server(arguments, &request, problem) ||
        !flags_read_own_name(arguments, name, problem) ||
        !table_read_format(arguments, &table.format, problem))
        return COMMAND_MISUSED;
    table.message = (Message){MSG_GET_RATINGS, .get_ratings = {arguments_has(arguments, "--bots"),
                                                               .name = name[0] ? name : NULL}};
    if (arguments_has(arguments, "--history")) {
        if (!name[0])
            return command_misused(problem, "--name NAME is missing");
        table.message.type = MSG_GET_RATING_HISTORY;
        request.answer = MSG_RATING_HISTORY;
        request.on_answer = take_history;
    }
    return paged_table_fetch(&table, &request, problem);
}

const Command RATINGS_COMMAND = {
    .name = "ratings",
    .brief = "show the ladder of ratings, or one player's over time",
    .usage = {.synopsis = "mazerace ratings SERVER [--bots] [--history] [OPTIONS]",
              .summary = "Lists everyone who has played a rated race, the best first.",
              .operands = {"SERVER"},
              .groups = {&OPTIONS, &FORMAT_FLAGS},
              .examples = "  mazerace ratings localhost --bots --format csv\n"
                          "  mazerace ratings localhost --history --name Ann"},
    .run = run,
};
