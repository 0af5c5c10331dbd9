#include "client/tui/widgets/coop_map.h"

#include "base/duration.h"
#include "client/tui/widgets/ruins_panel.h"
#include "render/symbols.h"

enum { LANDMARK_COLUMNS = 11, LIMIT_SHOWN_FROM_MS = 120000 };

/* An open gate gets no letter, since that would read as part of a landmark's name beside it. */
static void pen_barrier(Pen *pen, Colour colour, Colour open) {
    if (colour == open)
        pen_write(pen, attr(STYLE_GOOD), "=");
    else
        pen_write(pen, attr_of_colour(colour), symbol_of_barrier(colour, open).text);
}

static Attr attr_of_site(const Site *site) {
    if (site->key)
        return attr_of_colour((Colour)(site->key - 1));
    return attr(site->monster ? STYLE_WARNING : STYLE_STRONG);
}

/* An obstacle goes when it is cleared, but the end of a game shows them all. */
static void draw_obstacle(const MazeLayout *layout, Camera camera, const CoopGame *coop,
                          const Feature *feature) {
    size_t index = (size_t)(feature - coop->quest.features);
    if (!coop->over && index < 32 && coop->cleared >> index & 1)
        return;
    Pen pen = feature->side ? maze_view_pen_in_passage(layout, camera, &coop->maze, feature->cell,
                                                       feature->side)
                            : maze_view_pen_in_cell(layout, camera, &coop->maze, feature->cell);
    pen_obstacle(&pen, feature->kind);
}

static void draw_feature(const MazeLayout *layout, Camera camera, const CoopGame *coop,
                         const Feature *feature) {
    const Maze *maze = &coop->maze;
    if (feature->kind >= FEATURE_SEAL) {
        draw_obstacle(layout, camera, coop, feature);
        return;
    }
    if (feature->kind == FEATURE_DOOR || feature->kind == FEATURE_GATE) {
        Pen pen = maze_view_pen_in_passage(layout, camera, maze, feature->cell, feature->side);
        pen_barrier(&pen, (Colour)feature->which, coop->open);
        return;
    }
    const Site *site = &coop->quest.sites[feature->cell];
    Pen pen = maze_view_pen_in_cell(layout, camera, maze, feature->cell);
    pen_write(&pen, attr_of_site(site), symbol_of_site(site, coop->turns % BEATS).text);
}

/* An arrow on the monster says where its next step goes, which is what timing needs. */
static void draw_heading(const MazeLayout *layout, Camera camera, const CoopGame *coop, Cell cell) {
    const Maze *maze = &coop->maze;
    for (Sides exits = maze_exits(maze, cell); exits; exits &= exits - 1) {
        Direction way = sides_first(exits);
        if (!quest_monster_at(&coop->quest, maze_neighbour(maze, cell, way),
                              (coop->turns + 1) % BEATS))
            continue;
        Pen pen = maze_view_pen_in_passage(layout, camera, maze, cell, way);
        pen_write(&pen, attr(STYLE_WARNING), arrow_glyph(way));
    }
}

static void draw_marker(Pen pen, const CoopGame *coop, Cell cell) {
    MapSymbol under = symbol_of_site(&coop->quest.sites[cell], coop->turns % BEATS);
    const char *bare = cell == coop->maze.exit ? exit_glyph() : "?";
    if (under.text[0])
        pen_write(&pen, attr(STYLE_SELECTED), under.text);
    else
        pen_printf(&pen, attr(STYLE_SELECTED), "(%s)", bare);
}

void coop_map_draw(const MazeLayout *layout, Camera camera, const CoopGame *coop,
                   const uint8_t *trail, Cell marker) {
    const Maze *maze = &coop->maze;
    const Quest *quest = &coop->quest;
    const Badge *explorer = coop_game_badge(coop, EXPLORER);
    maze_view_draw_paths(layout, camera, &(Paths){maze, trail, attr_of_trail(explorer->colour)});
    for (const Feature *feature = quest->features; feature < quest->features + quest->feature_count;
         feature++) {
        draw_feature(layout, camera, coop, feature);
        if (feature->kind == FEATURE_MONSTER && feature->beat == coop->turns % BEATS && !coop->over)
            draw_heading(layout, camera, coop, feature->cell);
    }
    if (marker != NO_CELL)
        draw_marker(maze_view_pen_in_cell(layout, camera, maze, marker), coop, marker);
    if (coop->explorer != NO_CELL) {
        Pen pen = maze_view_pen_in_cell(layout, camera, maze, coop->explorer);
        pen_chip(&pen, explorer, true);
    }
}

static void pen_meaning(Pen *pen, const char *meaning) {
    pen_printf(pen, attr(STYLE_FAINT), " %s", meaning);
    pen_skip(pen, 1);
}

void coop_map_draw_legend(Rect *area, const CoopGame *coop) {
    if (coop_game_level(coop)) {
        ruins_flow_legend(&(Flow){area}, coop);
        return;
    }
    Pen pen = pen_next_row(area);
    pen_write(&pen, attr_of_colour(RED), "o-R");
    pen_meaning(&pen, "key");
    pen_barrier(&pen, RED, coop->open);
    pen_meaning(&pen, "door");

    pen = pen_next_row(area);
    pen_barrier(&pen, coop->open, coop->open);
    pen_meaning(&pen, "open gate");
    pen_barrier(&pen, other_gate_colour(coop->open), coop->open);
    pen_meaning(&pen, "shut");

    pen = pen_next_row(area);
    pen_write(&pen, attr(STYLE_WARNING), ">M<");
    pen_meaning(&pen, "monster");
    pen_write(&pen, attr(STYLE_WARNING), "~");
    pen_meaning(&pen, pen.width > 6 ? "patrol" : "path");

    pen = pen_next_row(area);
    pen_write(&pen, attr(STYLE_STRONG), "Ent");
    pen_meaning(&pen, pen.width > 16 ? "landmark" : "place");
    pen_write(&pen, attr(STYLE_EXIT), exit_glyph());
    pen_meaning(&pen, "goal");
}

/* Lists the visible landmarks, each with the map's three letters for it in bold. */
void coop_map_draw_landmarks(Rect *area, const MazeLayout *layout, Camera camera,
                             const CoopGame *coop) {
    const Quest *quest = &coop->quest;
    bool present[LANDMARK_KINDS] = {0};
    for (size_t i = 0; i < quest->feature_count; i++)
        if (quest->features[i].kind == FEATURE_LANDMARK &&
            maze_view_pen_in_cell(layout, camera, &coop->maze, quest->features[i].cell).width)
            present[quest->features[i].which] = true;

    Pen row = {0};
    for (uint32_t kind = 0; kind < LANDMARK_KINDS; kind++) {
        if (!present[kind])
            continue;
        if (row.width < LANDMARK_COLUMNS - 1)
            row = pen_next_row(area);
        Pen pen = row;
        pen_write(&pen, attr(STYLE_STRONG), symbol_of_site(&(Site){(uint8_t)(kind + 1)}, 0).text);
        pen_write(&pen, attr(STYLE_FAINT), LANDMARK_NAMES[kind] + 3);
        pen_skip(&row, LANDMARK_COLUMNS);
    }
}

uint32_t coop_map_draw_clock(Rect *area, const Client *client) {
    const CoopGame *coop = &client->coop;
    uint32_t clock = coop_game_clock(coop, client->now);
    clock -= coop->over ? 0 : min_u32(clock, coop->off_clock_ms);
    uint32_t limit = coop->start.quest.rules.time_limit_ms;
    Pen pen = pen_next_row(area);
    pen_write(&pen, attr(STYLE_STRONG), duration_seconds(clock + coop->penalty_ms).text);
    if (coop->penalty_ms)
        pen_printf(&pen, attr(STYLE_WARNING), " with +%u s", coop->penalty_ms / 1000);
    if (clock + LIMIT_SHOWN_FROM_MS > limit)
        draw_line(area, attr(STYLE_WARNING),
                  formatted("%s left", duration_seconds(limit - min_u32(clock, limit)).text).text);
    if (coop->held && client->status == CLIENT_ONLINE)
        draw_paragraph(area, attr(STYLE_WARNING), "Paused: a partner is reconnecting.");
    return coop->held ? 0 : 1000 - clock % 1000;
}
