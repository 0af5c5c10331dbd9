#include "client/tui/widgets/splits.h"

#include <stdio.h>

enum { BRIEF_LOSS_COLUMNS = 21 };
enum { LABELS_FROM = 22, SEGMENTS_FROM = 50, WIDE_COLUMN = 11 };

static const char *best_segment_mark(void) {
    return glyph("◆", "#");
}

DurationText split_span_text(uint32_t ms) {
    DurationText text = duration_exact(ms);
    if (ms < 60000)
        snprintf(text.text, sizeof text.text, "%u.%03u", ms / 1000, ms % 1000);
    return text;
}

void pen_time_gap(Pen *pen, uint32_t ms, uint32_t best_ms) {
    char text[24];
    const char *sign = ms > best_ms ? "+" : "-";
    snprintf(text, sizeof text, "%s%s", ms == best_ms ? "=" : sign,
             split_span_text(gap_u32(ms, best_ms)).text);
    pen_write_right(pen, attr(ms > best_ms ? STYLE_WARNING : STYLE_GOOD), text);
}

SplitTable splits_of_run(const Race *race, const TrialRun *trial, const Bests *bests) {
    uint32_t checkpoints = trial->checkpoints ? trial->checkpoints : bests->best.count;
    if (checkpoints == 0)
        checkpoints =
            checkpoint_count(race->to_exit ? race->to_exit[race->maze.start] : MAX_SPLITS);
    return (SplitTable){&trial->splits, checkpoints, bests};
}

static void draw_segments(Pen *pen, const SplitTable *table, uint32_t index) {
    Pen best = pen_cut_right(pen, WIDE_COLUMN + 2), own = pen_cut_right(pen, WIDE_COLUMN);
    if (index < table->bests->segments.count)
        pen_write_right(&best, attr(STYLE_FAINT),
                        split_span_text(table->bests->segments.ms[index]).text);
    if (index < table->splits->count)
        pen_write_right(&own, attr(STYLE_PLAIN),
                        split_span_text(splits_segment(table->splits, index)).text);
}

/* In a run, a checkpoint not yet reached shows the best time, and the gap once that is past. */
static void draw_row(Pen pen, const SplitTable *table, uint32_t index) {
    const Splits *best = &table->bests->best, *splits = table->splits;
    bool reached = index < splits->count, has_best = index < best->count;
    bool is_next = table->clock_ms.set && index == splits->count;
    if (pen.width >= SEGMENTS_FROM)
        draw_segments(&pen, table, index);
    if (pen.width >= LABELS_FROM)
        pen_printf(&pen, attr(is_next ? STYLE_ACCENT : STYLE_FAINT), "%3u%% ",
                   (index + 1) * 100 / table->checkpoints);
    if (reached)
        pen_write(&pen, attr(STYLE_STRONG), duration_exact(splits->ms[index]).text);
    else if (has_best && table->clock_ms.set)
        pen_write(&pen, attr(STYLE_FAINT), duration_exact(best->ms[index]).text);
    else
        pen_write(&pen, attr(STYLE_FAINT), "-:--.---");

    Pen mark = pen_cut_right(&pen, 1);
    if (bests_segment_is_beaten(table->bests, splits, index))
        pen_write(&mark, attr(STYLE_GOLD), best_segment_mark());
    if (reached && has_best)
        pen_time_gap(&pen, splits->ms[index], best->ms[index]);
    else if (is_next && has_best && table->clock_ms.value >= best->ms[index] + 100)
        pen_time_gap(&pen, table->clock_ms.value - (table->clock_ms.value - best->ms[index]) % 100,
                     best->ms[index]);
}

void splits_draw(Rect *area, const SplitTable *table) {
    if (area->width >= SEGMENTS_FROM) {
        Pen pen = pen_next_row(area);
        pen_write_right(&pen, attr(STYLE_FAINT), "To best     Segment  Best before");
        pen_write(&pen, attr(STYLE_FAINT), " Way Split");
    }
    for (uint32_t i = first_visible_row(table->splits->count, table->checkpoints, area->height);
         i < table->checkpoints; i++)
        draw_row(pen_next_row(area), table, i);
    for (uint32_t i = 0; i < table->splits->count; i++) {
        if (bests_segment_is_beaten(table->bests, table->splits, i)) {
            Pen pen = pen_next_row(area), mark = pen_cut_right(&pen, 2);
            pen_write_right(&mark, attr(STYLE_GOLD), best_segment_mark());
            pen_write_right(&pen, attr(STYLE_FAINT), "best segment");
            return;
        }
    }
    rect_cut_top(area, 1);
}

void splits_draw_figure(Rect *area, const char *label, const char *figure) {
    Pen pen = pen_next_row(area);
    pen_write_right(&pen, attr(STYLE_PLAIN), figure);
    pen_write(&pen, attr(STYLE_FAINT), label);
}

void splits_draw_bests(Rect *area, const SplitTable *table) {
    const Bests *bests = table->bests;
    if (bests->best.count > 0) {
        splits_draw_figure(area, "Best",
                           duration_exact(bests->best.ms[bests->best.count - 1]).text);
        splits_draw_figure(area, area->width >= LABELS_FROM ? "Sum of best" : "Sum",
                           duration_exact(bests_sum(bests, table->splits)).text);
    }
    if (bests->record_ms.set)
        splits_draw_figure(area, "Record", duration_exact(bests->record_ms.value).text);
}

const char *splits_loss_name(uint32_t kind, int columns) {
    bool is_brief = columns <= BRIEF_LOSS_COLUMNS;
    if (kind == LOSS_WRONG_TURN)
        return is_brief ? "detour" : "wrong turn";
    return is_brief ? "wait" : "hesitation";
}

static void draw_total(Rect *area, uint32_t count, LossKind kind, uint32_t lost_ms) {
    Text label =
        formatted("%u %s%s", count, splits_loss_name(kind, area->width), count == 1 ? "" : "s");
    splits_draw_figure(area, label.text, split_span_text(lost_ms).text);
}

void splits_draw_losses(Rect *area, const Review *review) {
    draw_total(area, review->wrong_turns, LOSS_WRONG_TURN, review->wrong_turns_ms);
    draw_total(area, review->hesitations, LOSS_HESITATION, review->hesitations_ms);
    if (review->late_ms)
        splits_draw_figure(area, "Network lag", split_span_text(review->late_ms).text);
}
