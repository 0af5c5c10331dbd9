#include "client/core/stats_words.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/duration.h"

const char STATS_WITHOUT_RUNS[] =
    "No runs yet. Races and time trials count if they are on a preset, with the usual rules.";

PRINTF_LIKE(3, 4) static void add(StatsLines *words, const char *label, const char *format, ...) {
    StatsLine *line = &words->lines[words->count++];
    va_list values;
    va_start(values, format);
    line->label = label;
    vsnprintf(line->text, sizeof line->text, format, values);
    va_end(values);
}

static void add_averages(StatsLines *words, const PlayerStats *stats) {
    uint32_t recent = stats->average_ms.value, earlier = stats->earlier_average_ms.value;
    add(words, "Average", "%s over the last %u", duration_exact(recent).text,
        min_u32(stats->finishes, RECENT_FINISHES));
    if (stats->earlier_average_ms.set)
        add(words, "Before that", "%s, so %s %s now", duration_exact(earlier).text,
            duration_exact(max_u32(recent, earlier) - min_u32(recent, earlier)).text,
            recent <= earlier ? "faster" : "slower");
}

StatsLines stats_in_words(const PlayerStats *stats) {
    StatsLines words = {0};
    if (stats->runs > 0)
        add(&words, "Finished", "%u of %u (%u%%)", stats->finishes, stats->runs,
            stats->finish_percent.value);
    if (stats->finishes > 0) {
        add(&words, "Best", "%s", duration_exact(stats->best_ms.value).text);
        add_averages(&words, stats);
    }
    if (stats->lost) {
        add(&words, "Time lost", "%s a finish", duration_exact(stats->lost->average_ms).text);
        add(&words, "Wrong turns", "%u%% of that", stats->lost->wrong_turns_percent);
        add(&words, "Hesitation", "%u%% of that", stats->lost->hesitation_percent);
    }
    add(&words, "Daily streak", "%u day%s (longest %u)", stats->daily.streak,
        stats->daily.streak == 1 ? "" : "s", stats->daily.longest_streak);
    return words;
}
