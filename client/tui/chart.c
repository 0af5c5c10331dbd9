#include "client/tui/chart.h"

#include "base/duration.h"
#include "render/symbols.h"

enum { LANDMARK_COLUMNS = 11, LIMIT_SHOWN_FROM_MS = 120000 };

Ink ink_of_colour(Colour colour) {
    return ink((Style)(STYLE_RED + colour));
}

/* An open gate is no letter, which would read as part of a landmark's name beside it. */
static void pen_barrier(Pen *pen, Colour colour, Colour open) {
    if (colour == open)
        pen_write(pen, ink(STYLE_GOOD), "=");
    else
        pen_write(pen, ink_of_colour(colour), symbol_of_barrier(colour, open).text);
}

static Ink ink_of_site(const Site *site) {
    if (site->key)
        return ink_of_colour((Colour)(site->key - 1));
    return ink(site->monster ? STYLE_WARNING : STYLE_STRONG);
}

static void draw_feature(const BoardLayout *layout, Camera camera, const Expedition *expedition,
                         const Feature *feature) {
    const Maze *maze = &expedition->maze;
    if (feature->kind == FEATURE_DOOR || feature->kind == FEATURE_GATE) {
        Pen pen = board_pen_in_passage(layout, camera, maze, feature->cell, feature->side);
        pen_barrier(&pen, (Colour)feature->which, expedition->open);
        return;
    }
    const Site *site = &expedition->quest.sites[feature->cell];
    Pen pen = board_pen_in_cell(layout, camera, maze, feature->cell);
    pen_write(&pen, ink_of_site(site), symbol_of_site(site, expedition->turns % BEATS).text);
}

/* An arrow on the monster says where its next step goes, which is what timing needs. */
static void draw_heading(const BoardLayout *layout, Camera camera, const Expedition *expedition,
                         Cell cell) {
    static const char *const ARROWS[][2] = {
        [NORTH] = {"↑", "^"}, [SOUTH] = {"↓", "v"}, [EAST] = {"→", ">"}, [WEST] = {"←", "<"}};
    const Maze *maze = &expedition->maze;
    for (Sides exits = maze_exits(maze, cell); exits; exits &= exits - 1) {
        Direction way = sides_first(exits);
        if (!quest_monster_at(&expedition->quest, maze_neighbour(maze, cell, way),
                              (expedition->turns + 1) % BEATS))
            continue;
        Pen pen = board_pen_in_passage(layout, camera, maze, cell, way);
        pen_write(&pen, ink(STYLE_WARNING), glyph(ARROWS[way][0], ARROWS[way][1]));
    }
}

static void draw_marker(Pen pen, const Expedition *expedition, Cell cell) {
    MapSymbol under = symbol_of_site(&expedition->quest.sites[cell], expedition->turns % BEATS);
    const char *bare = cell == expedition->maze.exit ? exit_glyph() : "?";
    if (under.text[0])
        pen_write(&pen, ink(STYLE_SELECTED), under.text);
    else
        pen_printf(&pen, ink(STYLE_SELECTED), "(%s)", bare);
}

void chart_draw(const BoardLayout *layout, Camera camera, const Expedition *expedition,
                const uint8_t *trail, Cell marker) {
    const Maze *maze = &expedition->maze;
    const Quest *quest = &expedition->quest;
    const Badge *explorer = expedition_badge(expedition, EXPLORER);
    board_draw_paths(layout, camera, &(Paths){maze, trail, ink_of_trail(explorer->colour)});
    for (const Feature *feature = quest->features; feature < quest->features + quest->feature_count;
         feature++) {
        draw_feature(layout, camera, expedition, feature);
        if (feature->kind == FEATURE_MONSTER && feature->beat == expedition->turns % BEATS &&
            !expedition->over)
            draw_heading(layout, camera, expedition, feature->cell);
    }
    if (marker != NO_CELL)
        draw_marker(board_pen_in_cell(layout, camera, maze, marker), expedition, marker);
    if (expedition->explorer != NO_CELL) {
        Pen pen = board_pen_in_cell(layout, camera, maze, expedition->explorer);
        pen_chip(&pen, explorer, true);
    }
}

static void pen_meaning(Pen *pen, const char *meaning) {
    pen_printf(pen, ink(STYLE_FAINT), " %s", meaning);
    pen_skip(pen, 1);
}

void chart_draw_legend(Rect *area, const Expedition *expedition) {
    Pen pen = pen_next_row(area);
    pen_write(&pen, ink_of_colour(RED), "o-R");
    pen_meaning(&pen, "key");
    pen_barrier(&pen, RED, expedition->open);
    pen_meaning(&pen, "door");

    pen = pen_next_row(area);
    pen_barrier(&pen, expedition->open, expedition->open);
    pen_meaning(&pen, "open gate");
    pen_barrier(&pen, other_gate_colour(expedition->open), expedition->open);
    pen_meaning(&pen, "shut");

    pen = pen_next_row(area);
    pen_write(&pen, ink(STYLE_WARNING), ">M<");
    pen_meaning(&pen, "monster");
    pen_write(&pen, ink(STYLE_WARNING), "~");
    pen_meaning(&pen, pen.room > 6 ? "patrol" : "path");

    pen = pen_next_row(area);
    pen_write(&pen, ink(STYLE_STRONG), "Ent");
    pen_meaning(&pen, pen.room > 16 ? "landmark" : "place");
    pen_write(&pen, ink(STYLE_EXIT), exit_glyph());
    pen_meaning(&pen, "goal");
}

/* Those on show, with the three letters that the map has for each in bold. */
void chart_draw_landmarks(Rect *area, const BoardLayout *layout, Camera camera,
                          const Expedition *expedition) {
    const Quest *quest = &expedition->quest;
    bool present[LANDMARK_KINDS] = {0};
    for (size_t i = 0; i < quest->feature_count; i++)
        if (quest->features[i].kind == FEATURE_LANDMARK &&
            board_pen_in_cell(layout, camera, &expedition->maze, quest->features[i].cell).room)
            present[quest->features[i].which] = true;

    Pen row = {0};
    for (uint32_t kind = 0; kind < LANDMARK_KINDS; kind++) {
        if (!present[kind])
            continue;
        if (row.room < LANDMARK_COLUMNS - 1)
            row = pen_next_row(area);
        Pen pen = row;
        pen_write(&pen, ink(STYLE_STRONG), symbol_of_site(&(Site){(uint8_t)(kind + 1)}, 0).text);
        pen_write(&pen, ink(STYLE_FAINT), LANDMARK_NAMES[kind] + 3);
        pen_skip(&row, LANDMARK_COLUMNS);
    }
}

uint32_t chart_draw_clock(Rect *area, const Client *client) {
    const Expedition *expedition = &client->expedition;
    uint32_t clock = expedition_clock(expedition, client->now);
    uint32_t limit = expedition->start.quest.rules.time_limit_ms;
    Pen pen = pen_next_row(area);
    pen_write(&pen, ink(STYLE_STRONG), duration_seconds(clock + expedition->penalty_ms).text);
    if (expedition->penalty_ms)
        pen_printf(&pen, ink(STYLE_WARNING), " with +%u s", expedition->penalty_ms / 1000);
    if (clock + LIMIT_SHOWN_FROM_MS > limit) {
        pen = pen_next_row(area);
        pen_printf(&pen, ink(STYLE_WARNING), "%s left",
                   duration_seconds(limit - min_u32(clock, limit)).text);
    }
    if (expedition->held && client->status == CLIENT_ONLINE)
        draw_paragraph(area, ink(STYLE_WARNING), "Paused: a partner is reconnecting.");
    return expedition->held ? 0 : 1000 - clock % 1000;
}
