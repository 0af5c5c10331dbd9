#include "render/render.h"

#include "maze/solve.h"

enum { DRAIN_FROM_BYTES = 64 * 1024 };

bool sink_row_done(Sink *sink, uint32_t row, uint32_t rows) {
    if (!sink->drain || sink->buffer.length < DRAIN_FROM_BYTES)
        return true;
    progress_report(sink->progress, "Writing", row, rows);
    return sink->drain(sink->context, &sink->buffer);
}

void sink_number(Sink *sink, uint32_t number) {
    char digits[10];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + number % 10);
    while (number /= 10);
    buffer_append(&sink->buffer, digits + first, sizeof digits - first);
}

uint32_t picture_farthest(const Picture *picture) {
    const uint32_t *distances = picture->distances;
    return distances ? distances[maze_farthest(picture->maze, distances)] : 0;
}

bool render_raw(const Picture *picture, Sink *sink) {
    const Maze *maze = picture->maze;
    for (uint32_t y = 0; y < maze->height; y++) {
        buffer_append(&sink->buffer, maze->walls + maze_cell(maze, 0, y), maze->width);
        if (!sink_row_done(sink, y, maze->height))
            return false;
    }
    return true;
}
