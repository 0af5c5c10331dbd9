#include "client/core/average_words.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/duration.h"
#include "base/text.h"

AverageText average_times(const AverageRun *runs, uint32_t count) {
    Buffer list = {0};
    for (uint32_t i = 0; i < count; i++)
        buffer_printf(&list, runs[i].dropped ? "%s(%s)" : "%s%s", i ? " " : "",
                      runs[i].time_ms.set ? duration_exact(runs[i].time_ms.value).text
                                          : "unfinished");
    AverageText times;
    text_copy(times.text, sizeof times.text, buffer_text(&list));
    buffer_free(&list);
    return times;
}

AverageText average_outcome(const AverageInfo *average) {
    AverageText outcome = {"No average: two runs were unfinished"};
    if (average->time_ms.set)
        snprintf(outcome.text, sizeof outcome.text, "Average %s",
                 duration_exact(average->time_ms.value).text);
    else if (!average->over)
        snprintf(outcome.text, sizeof outcome.text, "%u of %d runs done", average->runs_count,
                 AVERAGE_RUNS);
    return outcome;
}

AverageText average_rank(const AverageInfo *average) {
    AverageText rank = {""};
    if (average->rank.set)
        snprintf(rank.text, sizeof rank.text,
                 average->personal_best ? "Best average! Rank %u" : "Your best average ranks %u",
                 average->rank.value);
    return rank;
}
