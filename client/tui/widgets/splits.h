/* A run's splits beside the maze. The drawing functions cut their rows off the top of `area`. */
#pragma once

#include "base/duration.h"
#include "client/core/trial_run.h"
#include "client/tui/terminal/draw.h"

typedef struct {
    const Splits *splits;
    uint32_t checkpoints;
    const Bests *bests;
    Optional clock_ms; /* It is set during a run. */
} SplitTable;

/* Returns the table for our own run. */
SplitTable splits_of_run(const Race *race, const TrialRun *trial, const Bests *bests);

/* A wide area also gets the segments, under headings. A short one keeps the latest in sight. */
void splits_draw(Rect *area, const SplitTable *table);

/* Draws the best time, the sum of best segments and the record, where they exist. */
void splits_draw_bests(Rect *area, const SplitTable *table);

/* Draws a label, with a figure on the right. */
void splits_draw_figure(Rect *area, const char *label, const char *figure);

/* Draws the total of each kind of loss, in up to LOSS_ROWS rows. */
enum { LOSS_ROWS = 3 };
void splits_draw_losses(Rect *area, const Review *review);

/* A narrow area gets a shorter word. */
const char *splits_loss_name(uint32_t kind, int columns);

/* Leaves out the minutes when there are none, as in 1.280. */
DurationText split_span_text(uint32_t ms);

/* Writes the difference on the right. +0.160 means behind the best. */
void pen_time_gap(Pen *pen, uint32_t ms, uint32_t best_ms);
