#include "client/tui/widgets/average.h"

#include "client/core/average_words.h"

static void draw_times(Rect *area, const AverageInfo *average) {
    draw_paragraph(area, attr(STYLE_FAINT), average_times(average->runs, average->runs_count).text);
}

void average_draw_progress(Rect *area, const AverageInfo *average) {
    bool must_finish = false;
    for (uint32_t i = 0; i < average->runs_count; i++)
        must_finish |= !average->runs[i].time_ms.set;
    draw_times(area, average);
    if (must_finish && !average->over)
        draw_paragraph(area, attr(STYLE_WARNING), "No restart left");
}

void average_draw_results(Rect *area, const AverageInfo *average) {
    bool failed = average->over && !average->time_ms.set;
    draw_paragraph(area, attr(failed ? STYLE_WARNING : STYLE_ACCENT),
                   average_outcome(average).text);
    draw_paragraph(area, attr(average->personal_best ? STYLE_GOOD : STYLE_PLAIN),
                   average_rank(average).text);
    draw_times(area, average);
}
