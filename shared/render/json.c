/* A maze as JSON. It is streamed, since a library's tree of 67 million numbers would not fit in
 * memory; every string in it is a fixed word, a plain seed or an ID, so none needs escaping. */
#include <inttypes.h>

#include "game/ruins/ruins.h"
#include "maze/id.h"
#include "render/render.h"

static void write_point(Sink *sink, const char *before, const Maze *maze, Cell cell) {
    buffer_printf(&sink->buffer, "%s[%u, %u]", before, maze_x(maze, cell), maze_y(maze, cell));
}

static void write_count(Buffer *out, const char *name, RouteCount count) {
    static const char *const STATUS_NAMES[] = {[COUNT_EXACT] = "exact",
                                               [COUNT_OVERFLOWED] = "overflow",
                                               [COUNT_TOO_HARD] = "effort_limit"};
    if (count.status == COUNT_EXACT)
        buffer_printf(out, ",\n    \"%s\": %" PRIu64, name, count.value);
    else
        buffer_printf(out, ",\n    \"%s\": null", name);
    buffer_printf(out, ",\n    \"%s_status\": \"%s\"", name, STATUS_NAMES[count.status]);
}

static void write_stats(const Picture *picture, Sink *sink) {
    const MazeStats *stats = picture->stats;
    const struct {
        const char *name;
        uint64_t value;
    } figures[] = {
        {"route_steps", stats->route_steps},
        {"decisions", stats->decisions},
        {"blind_steps", stats->blind_steps},
        {"blind_runs", stats->blind_runs},
        {"dead_ends", stats->dead_ends},
        {"junctions", stats->junctions},
        {"loops", stats->loops},
        {"longest_corridor", stats->longest_corridor},
    };
    write_point(sink, ",\n  \"stats\": {\n    \"from\": ", picture->maze, picture->from);
    write_point(sink, ",\n    \"to\": ", picture->maze, picture->to);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        buffer_printf(&sink->buffer, ",\n    \"%s\": %" PRIu64, figures[i].name, figures[i].value);
    write_count(&sink->buffer, "shortest_routes", stats->shortest_routes);
    write_count(&sink->buffer, "routes", stats->routes);
    buffer_add_text(&sink->buffer, "\n  }");
}

/* `numbers` is NULL for the walls. */
static bool write_grid(Sink *sink, const char *indent, const char *name, const Maze *maze,
                       const uint32_t *numbers) {
    buffer_printf(&sink->buffer, ",\n%s\"%s\": [", indent, name);
    for (uint32_t y = 0; y < maze->height; y++) {
        buffer_printf(&sink->buffer, "%s\n%s  [", y ? "," : "", indent);
        for (uint32_t x = 0; x < maze->width; x++) {
            Cell cell = maze_cell(maze, x, y);
            sink_number(sink, numbers ? numbers[cell] : maze->walls[cell]);
            buffer_append(&sink->buffer, x + 1 < maze->width ? "," : "]", 1);
        }
        if (!sink_row_done(sink, y, maze->height))
            return false;
    }
    buffer_printf(&sink->buffer, "\n%s]", indent);
    return true;
}

static bool write_solution(const Picture *picture, Sink *sink) {
    Cell cell = picture->from;
    write_point(sink, ",\n  \"solution\": [", picture->maze, cell);
    Direction way = NOWHERE;
    for (uint32_t step = 0; cell != picture->to; step++) {
        way = route_onward(picture->route, cell, way);
        cell = maze_neighbour(picture->maze, cell, way);
        write_point(sink, ", ", picture->maze, cell);
        if (!sink_row_done(sink, step, picture->stats->route_steps))
            return false;
    }
    buffer_add_text(&sink->buffer, "]");
    return true;
}

static void write_feature(const Quest *quest, const Maze *maze, const Feature *feature,
                          Sink *sink) {
    Buffer *out = &sink->buffer;
    buffer_printf(out, "\n      {\"kind\": \"%s\", \"name\": \"%s\"",
                  FEATURE_KIND_NAMES[feature->kind], feature_name(feature));
    write_point(sink, ", \"cell\": ", maze, feature->cell);
    if (feature->side)
        buffer_printf(out, ", \"direction\": %u", feature->side);
    if (feature->kind == FEATURE_GATE)
        buffer_printf(out, ", \"word\": \"%s\"", GATE_WORD_NAMES[feature->word]);
    if (feature->kind == FEATURE_MONSTER)
        buffer_printf(out, ", \"beat\": %u", feature->beat);
    /* The old map, which has no start, does not know a door's runes either. */
    if (feature->kind == FEATURE_SEAL && maze->start != NO_CELL)
        buffer_printf(out, ", \"rune\": \"%s\", \"copies\": %u, \"stone\": \"%s\"",
                      RUNE_NAMES[quest->table.runes[seal_row(feature)]], seal_copies(feature),
                      COLOUR_NAMES[seal_answer(quest, feature)]);
    buffer_add_text(out, "}");
}

static void write_features(const Quest *quest, const Maze *maze, Sink *sink) {
    buffer_add_text(&sink->buffer, "\n    \"features\": [");
    for (size_t i = 0; i < quest->feature_count; i++) {
        buffer_add_text(&sink->buffer, i ? "," : "");
        write_feature(quest, maze, &quest->features[i], sink);
    }
    buffer_add_text(&sink->buffer, "\n    ]");
}

static void write_quest(const Picture *picture, Sink *sink) {
    buffer_printf(&sink->buffer, ",\n  \"coop\": {\n    \"par_turns\": %u,",
                  picture->quest->par_turns);
    write_features(picture->quest, picture->maze, sink);
    buffer_add_text(&sink->buffer, "\n  }");
}

static bool write_ruins(const Picture *picture, Sink *sink) {
    const Quest *quest = picture->quest;
    const RuinsLevel *level = &RUINS_LEVELS[quest->level - 1];
    Buffer *out = &sink->buffer;
    buffer_printf(out,
                  ",\n  \"ruins\": {\n    \"level\": %u,\n    \"title\": \"%s\",\n    \"runes\": [",
                  quest->level, level->title);
    for (uint32_t row = 0; level->seals && row < RUNE_ROWS; row++) {
        const uint8_t *stones = quest->table.answers[row];
        buffer_printf(out,
                      "%s\n      {\"rune\": \"%s\", \"one\": \"%s\", \"two\": \"%s\", "
                      "\"three\": \"%s\"}",
                      row ? "," : "", RUNE_NAMES[quest->table.runes[row]], COLOUR_NAMES[stones[0]],
                      COLOUR_NAMES[stones[1]], COLOUR_NAMES[stones[2]]);
    }
    buffer_add_text(out, "\n    ]\n  },\n  \"old_map\": {");
    Quest mapped;
    Maze map;
    ruins_make_map(quest, picture->maze, &mapped, &map);
    write_features(&mapped, &map, sink);
    bool written = write_grid(sink, "    ", "walls", &map, NULL);
    buffer_add_text(out, "\n  }");
    quest_free(&mapped);
    maze_free(&map);
    return written;
}

bool render_json(const Picture *picture, Sink *sink) {
    const MazeSpec *spec = picture->spec;
    const Maze *maze = picture->maze;
    buffer_printf(&sink->buffer,
                  "{\n  \"version\": 1,\n  \"id\": \"%s\",\n  \"algorithm\": \"%s\",\n"
                  "  \"width\": %u,\n  \"height\": %u,\n  \"seed\": \"%s\",\n  \"loops\": %u,\n"
                  "  \"ends\": \"%s\"",
                  maze_id_of(spec).text, spec->generator->name, maze->width, maze->height,
                  spec->seed, spec->loops, ENDS_NAMES[spec->ends]);
    write_point(sink, ",\n  \"start\": ", maze, maze->start);
    write_point(sink, ",\n  \"exit\": ", maze, maze->exit);
    write_stats(picture, sink);
    if (picture->quest)
        write_quest(picture, sink);
    if ((picture_is_of_ruins(picture) && !write_ruins(picture, sink)) ||
        !write_grid(sink, "  ", "walls", maze, NULL) ||
        (picture->route && !write_solution(picture, sink)) ||
        (picture->distances && !write_grid(sink, "  ", "distances", maze, picture->distances)))
        return false;
    buffer_add_text(&sink->buffer, "\n}\n");
    return true;
}
