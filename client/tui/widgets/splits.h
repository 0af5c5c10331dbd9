/* A run's splits beside the maze. The drawing functions cut their rows off the top of `area`. */
#pragma once

#include "base/duration.h"
#include "client/core/trial_run.h"
#include "client/tui/terminal/draw.h"

typedef struct {
    const Splits *splits;
    uint32_t checkpoints;
    const Bests *bests;
    Optional clock_ms; /* while the run goes on, and its splits are told */
} SplitTable;

/* Ours, in the race that the client has. */
SplitTable splits_of_run(const Race *race, const TrialRun *trial, const Bests *bests);

/* A wide area also gets the segments, under headings. A short one keeps the latest in sight. */
void splits_draw(Rect *area, const SplitTable *table);

/* Best, sum of best and record, for those that there are. */
void splits_draw_bests(Rect *area, const SplitTable *table);

/* A label, with a figure on the right. */
void splits_draw_figure(Rect *area, const char *label, const char *figure);

/* Without the minutes when there are none: 1.280 */
DurationText split_span_text(uint32_t ms);

/* Signed, on the right: +0.160 is behind. */
void pen_time_gap(Pen *pen, uint32_t ms, uint32_t best_ms);
