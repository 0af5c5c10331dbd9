/* mazerace bench: puts a load of racers on a server, and says how it answered. */
#include <inttypes.h>
#include <jansson.h>

#include "base/memory.h"
#include "client/bench/load.h"
#include "client/commands/command.h"
#include "client/commands/flags.h"

enum { MOST_CLIENTS = 60000, MOST_SECONDS = 24 * 3600 };

static const OptionGroup OPTIONS = {
    "Load",
    (const Option[]){
        {"--players", "N", "racers, each on a connection of its own (default 80)"},
        {"--seconds", "S", "how long they race (default 10)"},
        {"--step-ms", "MS", "their pace, 10 to 1000 (default 80)"},
        {"--room-size", "N", "the most racers in a room, up to 64 (default 8)"},
        {"--fog", "CELLS", "race in fog"},
        {"--spectators", "N", "add spectators, shared out among the rooms"},
        {"--idle", "N", "add connections that stay in no room"},
        {"--batch", "STEPS", "in a corridor, send up to this many steps in one move (1 to 8)"},
        {"--json", NULL, "print the figures as one JSON object"},
        {0},
    },
};

static void print_progress(uint32_t seconds, uint64_t moves) {
    fprintf(stderr, "%u s: %" PRIu64 " moves\n", seconds, moves);
}

static void print_return(uint32_t racers) {
    fprintf(stderr, "racing again: %u\n", racers);
}

static bool read_plan(const Arguments *arguments, LoadPlan *plan, Problem *problem) {
    const struct {
        const char *name;
        uint32_t low, high, usual;
        uint32_t *number;
    } numbers[] = {
        {"--players", 0, MOST_CLIENTS, 80, &plan->racers},
        {"--seconds", 1, MOST_SECONDS, 10, &plan->seconds},
        {"--step-ms", MIN_STEP_MS, MAX_STEP_MS, 80, &plan->step_ms},
        {"--room-size", 1, MAX_RACERS, 8, &plan->room_size},
        {"--fog", 0, MAX_FOG, 0, &plan->fog},
        {"--spectators", 0, MOST_CLIENTS, 0, &plan->spectators},
        {"--idle", 0, MOST_CLIENTS, 0, &plan->idlers},
        {"--batch", 1, LOAD_MAX_BATCH, 1, &plan->batch},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        Optional given = {0};
        if (!arguments_number(arguments, numbers[i].name, numbers[i].low, numbers[i].high, &given,
                              problem))
            return false;
        *numbers[i].number = value_or(given, numbers[i].usual);
    }
    if (plan->racers == 0 && (plan->idlers == 0 || plan->spectators > 0))
        return problem_set(problem, "--players 0 goes only with --idle, and without --spectators");
    if (plan->racers + plan->spectators + plan->idlers > MOST_CLIENTS)
        return problem_set(problem, "players, spectators and idle can be at most %d together",
                           MOST_CLIENTS);
    return flags_read_server(arguments, &plan->address, problem);
}

static void set_timings(json_t *object, const char *name, const Timings *timings) {
    const struct {
        const char *name;
        double ms;
    } figures[] = {
        {"p50", timings_percentile_ms(timings, 50)},
        {"p99", timings_percentile_ms(timings, 99)},
        {"typical_p99", timings_typical_p99_ms(timings)},
        {"max", timings_percentile_ms(timings, 100)},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        char key[32];
        snprintf(key, sizeof key, "%s_%s_ms", name, figures[i].name);
        json_object_set_new(object, key,
                            timings->all.total ? json_real(figures[i].ms) : json_null());
    }
}

static void print_json(const LoadPlan *plan, const LoadReport *report) {
    json_t *object = mem_checked(json_pack(
        "{s:I, s:I, s:I, s:I, s:I, s:i, s:i, s:i, s:f}", "moves", (json_int_t)report->moves,
        "errors", (json_int_t)report->errors, "messages", (json_int_t)report->messages, "races",
        (json_int_t)report->races, "saved", (json_int_t)report->saved, "players", (int)plan->racers,
        "rooms", (int)load_rooms(plan), "step_ms", (int)plan->step_ms, "seconds", report->seconds));
    set_timings(object, "ack", &report->acks);
    set_timings(object, "age", &report->ages);
    set_timings(object, "late", &report->lateness);
    json_dumpf(object, stdout, JSON_REAL_PRECISION(8));
    putchar('\n');
    json_decref(object);
}

static void print_timings(const char *title, const Timings *timings) {
    if (timings->all.total > 0)
        printf("%-28s %9.2f %9.2f %14.2f %9.2f\n", title, timings_percentile_ms(timings, 50),
               timings_percentile_ms(timings, 99), timings_typical_p99_ms(timings),
               timings_percentile_ms(timings, 100));
}

static void print_text(const LoadPlan *plan, const LoadReport *report) {
    printf("Moves   %" PRIu64 " in %.1f s: %.0f a second, of %.0f at full pace\n", report->moves,
           report->seconds, report->seconds > 0 ? (double)report->moves / report->seconds : 0,
           1000.0 * plan->racers / plan->step_ms);
    printf("Races   %" PRIu64 " finished, %" PRIu64 " saved\n", report->races, report->saved);
    printf("Errors  %" PRIu64 "\n", report->errors);
    if (report->moves == 0)
        return;
    printf("\n%-28s %9s %9s %14s %9s\n", "Milliseconds", "median", "99th", "typical 99th", "worst");
    print_timings("Answer to a move", &report->acks);
    print_timings("Age of another's position", &report->ages);
    print_timings("Lateness of this program", &report->lateness);
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    static LoadReport report;
    LoadPlan plan = {.on_second = print_progress, .on_all_back = print_return};
    if (!read_plan(arguments, &plan, problem))
        return COMMAND_MISUSED;
    if (!load_run(&plan, &report, problem))
        return COMMAND_FAILED;
    (arguments_has(arguments, "--json") ? print_json : print_text)(&plan, &report);
    if (report.errors == 0)
        return COMMAND_DONE;
    problem_set(problem, "not all went well. The first error: %s", report.first_error.text);
    return COMMAND_FAILED;
}

const Command BENCH_COMMAND = {
    .name = "bench",
    .brief = "put a load of racers on a server of yours, and time its answers",
    .usage = {.synopsis = "mazerace bench SERVER [--players N] [--seconds S] [OPTIONS]",
              .summary =
                  "Fills private rooms with bots that race at full pace, one race of about a "
                  "minute after\nanother. The server saves each race that ends.",
              .operands = {"SERVER"},
              .groups = {&OPTIONS},
              .examples = "  mazerace bench localhost --players 1000 --seconds 20 --step-ms 100"},
    .run = run,
};
