#include <inttypes.h>

#include "render/render.h"

static void write_count(Buffer *out, const char *label, RouteCount count) {
    buffer_printf(out, "%-18s", label);
    if (count.status == COUNT_EXACT)
        buffer_printf(out, "%" PRIu64 "\n", count.value);
    else if (count.status == COUNT_OVERFLOWED)
        buffer_printf(out, "overflow: more than %" PRIu64 "\n", LARGEST_COUNT);
    else
        buffer_add_text(out, "not counted: past the effort limit\n");
}

void render_stats(const MazeStats *stats, Buffer *out) {
    buffer_printf(out, "Shortest route    %u steps\n", stats->route_steps);
    buffer_printf(out, "Decisions on it   %u\n", stats->decisions);
    buffer_printf(out, "Solving blind     %s%" PRIu64 " steps on average\n",
                  stats->blind_runs ? "about " : "", stats->blind_steps);
    write_count(out, "Shortest routes", stats->shortest_routes);
    write_count(out, "All routes", stats->routes);
    buffer_printf(out, "Dead ends         %u\n", stats->dead_ends);
    buffer_printf(out, "Junctions         %u\n", stats->junctions);
    buffer_printf(out, "Loops             %u\n", stats->loops);
    buffer_printf(out, "Longest corridor  %u steps\n", stats->longest_corridor);
}
