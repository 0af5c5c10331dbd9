#include "client/commands/report.h"

#include "base/duration.h"
#include "base/memory.h"
#include "base/text.h"
#include "client/commands/table.h"

/* Takes over `event`. */
static void print_json(json_t *event) {
    json_dumpf(mem_checked(event), stdout, 0);
    json_decref(event);
    putchar('\n');
}

void report_room(const RoomInfo *room, bool as_json) {
    if (as_json)
        print_json(json_pack("{ss ss}", "event", "room", "code", room->code));
    else
        printf("Room %s\n", room->code);
    fflush(stdout);
}

void report_start(bool as_json) {
    if (as_json)
        print_json(json_pack("{ss}", "event", "start"));
    else
        puts("Go!");
    fflush(stdout);
}

static bool is_coop(const Results *results) {
    return results->penalty_ms.set;
}

static void print_own_result(const Results *results, const Result *own) {
    json_t *event =
        json_pack("{ss ss ss so so sI sI ss? ss? sb sb so sb ss?}", "event", "result", "name",
                  own->badge.name, "status", RACER_STATUS_NAMES[own->status], "place",
                  json_optional(own->place), "time_ms", json_optional(own->time_ms), "par_ms",
                  (json_int_t)results->par_ms, "steps", (json_int_t)own->steps, "maze",
                  results->maze, "run", results->run, "ranked", results->ranked, "guest",
                  own->guest.value, "rank", json_optional(own->rank), "personal_best",
                  own->personal_best.value, "unsaved", results->unsaved);
    if (is_coop(results)) { /* Co-op's steps are the pair's. */
        json_t *more = json_pack("{ss sI sI sb}", "role", ROLE_NAMES[own != results->racers],
                                 "steps", (json_int_t)results->racers[EXPLORER].steps, "penalty_ms",
                                 (json_int_t)results->penalty_ms.value, "was_paused",
                                 results->was_paused.value);
        json_object_update(event, more);
        json_decref(more);
    }
    print_json(event);
}

static void print_table(const Race *race, const Results *results) {
    uint32_t order[MAX_RACERS], widest = 0;
    for (uint32_t i = 0; i < results->racers_count; i++) {
        order[i] = i;
        widest = max_u32(widest, (uint32_t)text_width(results->racers[i].badge.name));
    }
    race_order(race, order); /* In co-op there is no race, and the roles keep their order. */

    puts("\nResults");
    for (uint32_t i = 0; i < results->racers_count; i++) {
        const Result *result = &results->racers[order[i]];
        if (result->place.set)
            printf("%2u  ", result->place.value);
        else
            printf(" -  ");
        printf("%s%*s  %-3s %11s", result->badge.name, (int)widest - text_width(result->badge.name),
               "", result->badge.bot ? "bot" : "",
               result->time_ms.set ? duration_exact(result->time_ms.value).text
                                   : RACER_STATUS_NAMES[result->status]);
        if (is_coop(results) && order[i] == NAVIGATOR)
            printf("   %s\n", ROLE_NAMES[NAVIGATOR]);
        else
            printf(" %6u steps\n", result->steps);
    }
    printf("\nPar   %s%s\n", duration_exact(results->par_ms).text,
           results->ranked ? "" : " (unranked)");
    if (results->maze)
        printf("Maze  %s\n", results->maze);
    if (results->run)
        printf("Run   %s\n", results->run);
}

void report_results(const Client *client, bool as_json) {
    const Results *results = client_results(client);
    if (as_json)
        print_own_result(results, client_own_result(client));
    else
        print_table(&client->race, results);
    if (results->unsaved)
        fprintf(stderr, "mazerace: the result was not saved: %s\n", results->unsaved);
    fflush(stdout);
}
