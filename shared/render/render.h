/* A maze as a file. Renderers write to a buffer, which is drained as they go, so even the largest
 * maze needs little memory beyond its own. */
#pragma once

#include "base/buffer.h"
#include "game/quest/quest.h"
#include "maze/spec.h"
#include "maze/stats.h"

typedef struct {
    Buffer buffer;
    /* Takes all that is in the buffer. Returning false stops the renderer. NULL keeps it all. */
    bool (*drain)(void *context, Buffer *buffer);
    void *context;
    const Progress *progress;
} Sink;

typedef struct {
    const MazeSpec *spec;
    const Maze *maze;
    Cell from, to;             /* the ends that the rest is about; usually the maze's own */
    const uint8_t *route;      /* as from maze_route, or NULL */
    const uint32_t *distances; /* from `from`, for a heat map, or NULL */
    const MazeStats *stats;    /* NULL to leave them out; JSON needs them */
    const Quest *quest;        /* NULL unless the maze is for co-op */
    bool coloured;             /* text may use a terminal's colours */
} Picture;

static inline bool picture_is_of_ruins(const Picture *picture) {
    return picture->quest && picture->quest->level;
}

/* Each returns false if the sink refused. What is left in the buffer is the caller's to drain. */
typedef bool Renderer(const Picture *picture, Sink *sink);
Renderer render_text, render_ascii, render_svg, render_json, render_raw, render_ink;

/* For renderers: call after each row. */
bool sink_row_done(Sink *sink, uint32_t row, uint32_t rows);

/* Appends a number faster than buffer_printf. */
void sink_number(Sink *sink, uint32_t number);

/* Which of `bands` equal bands, from 0, a distance falls in. */
static inline uint32_t heat_band(uint32_t distance, uint32_t farthest, uint32_t bands) {
    return (uint32_t)((uint64_t)distance * bands / ((uint64_t)farthest + 1));
}

uint32_t picture_farthest(const Picture *picture);

/* The way on from `cell` along the route, for a walker who got there by `came`. */
static inline Direction route_onward(const uint8_t *route, Cell cell, Direction came) {
    return (Direction)(route[cell] & ~(Sides)direction_opposite(came));
}

/* Appends the quest's features for render_svg, in units of one cell. */
void svg_write_quest(const Quest *quest, const Maze *maze, Buffer *out);

/* The statistics as lines for a person. */
void render_stats(const MazeStats *stats, Buffer *out);
