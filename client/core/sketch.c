#include "client/core/sketch.h"

#include <string.h>

#include "game/ruins/ruins.h"
#include "maze/solve.h"

static void cut_way(Sketch *sketch, size_t turns) {
    sketch->way.count = turns;
    sketch->sent = sketch->sent < turns ? sketch->sent : turns;
}

void sketch_place(Sketch *sketch, Cell cell) {
    sketch->from = cell;
    cut_way(sketch, 0);
}

void sketch_take_landmark(Sketch *sketch, uint32_t landmark) {
    sketch->landmark = landmark;
    sketch->twin = sketch->from;
    sketch->since.count = 0;
}

bool sketch_jump(Sketch *sketch, const CoopGame *coop, Problem *problem) {
    const Maze *maze = &coop->maze;
    for (uint32_t i = 1; sketch->landmark && i <= maze_cells(maze); i++) {
        Cell cell = (sketch->twin + i) % maze_cells(maze);
        if (coop->quest.sites[cell].landmark != sketch->landmark)
            continue;
        sketch->twin = cell;
        for (size_t turn = 0; turn < sketch->since.count; turn++)
            cell = maze_neighbour(maze, cell,
                                  sketch->since.directions[turn] & maze_inner_sides(maze, cell));
        sketch_place(sketch, cell);
        return true;
    }
    return problem_set(problem, "No landmark on this map has been reported.");
}

void sketch_undo(Sketch *sketch) {
    if (sketch->way.count > 0)
        cut_way(sketch, sketch->way.count - 1);
}

Cell sketch_cell_after(const Sketch *sketch, const Maze *maze, size_t turns, uint8_t *trail) {
    Cell cell = sketch->from;
    for (size_t i = 0; i < turns; i++) {
        Direction way = sketch->way.directions[i];
        cell = trail && way ? maze_trace_step(maze, trail, cell, way)
                            : maze_neighbour(maze, cell, way);
    }
    return cell;
}

/* Returns NULL if the map shows nothing in the way. */
static const char *obstacle(const CoopGame *coop, Cell cell, Direction way) {
    if (way == NOWHERE)
        return NULL;
    if (!(maze_exits(&coop->maze, cell) & way))
        return "a wall";
    if (coop->quest.sites[cell].rubble & way)
        return "rubble";
    return coop->quest.sites[maze_neighbour(&coop->maze, cell, way)].sleeper ? "a sleeper" : NULL;
}

bool sketch_extend(Sketch *sketch, const CoopGame *coop, Direction way, Problem *problem) {
    Orders *orders = &sketch->way;
    Cell end = sketch_cell_after(sketch, &coop->maze, orders->count, NULL);
    bool has_guards = RUINS_LEVELS[coop_game_level(coop) - 1].patrols > 0;
    if (!has_guards && way && orders->count > 0 &&
        orders->directions[orders->count - 1] == direction_opposite(way))
        sketch_undo(sketch);
    else if (obstacle(coop, end, way))
        return problem_set(problem, "The map has %s to the %s.", obstacle(coop, end, way),
                           direction_name(way));
    else if (orders->count == MAX_ORDERS)
        return problem_set(problem, "A way has at most %d turns. Send this one.", MAX_ORDERS);
    else
        orders->directions[orders->count++] = (uint8_t)way;
    return true;
}

size_t sketch_first_capture(const Sketch *sketch, const CoopGame *coop) {
    Place place = {sketch->from, sketch->from, .beat = coop->turns % BEATS, .opens_seals = true};
    for (size_t i = 0; i < sketch->way.count; i++)
        if (quest_turn(&coop->quest, &coop->maze, &place, sketch->way.directions[i]).kind ==
            TURN_CAUGHT)
            return i + 1;
    return 0;
}

/* A strike that came with a turn was a capture, which took the explorer off the way. */
void sketch_follow(Sketch *sketch, const CoopGame *coop) {
    Orders *way = &sketch->way;
    size_t taken = min_u32(coop->turns - sketch->turns, (uint32_t)sketch->sent);
    sketch->from = sketch_cell_after(sketch, &coop->maze, taken, NULL);
    for (size_t i = 0; i < taken && sketch->since.count < MAX_ORDERS; i++)
        sketch->since.directions[sketch->since.count++] = way->directions[i];
    memmove(way->directions, way->directions + taken, way->count -= taken);
    sketch->sent -= taken;
    if (coop->strikes != sketch->strikes && coop->turns != sketch->turns)
        cut_way(sketch, 0);
    if (coop->explorer != NO_CELL && coop->explorer != sketch->from)
        sketch_place(sketch, coop->explorer);
    sketch->turns = coop->turns;
    sketch->strikes = coop->strikes;
}

static void set_hole(Maze *maze, const Feature *mark, bool is_there) {
    if (mark->kind != FEATURE_HOLE)
        return;
    Cell beyond = maze_open(maze, mark->cell, mark->side);
    if (!is_there) {
        maze->walls[mark->cell] |= (uint8_t)mark->side;
        maze->walls[beyond] |= (uint8_t)direction_opposite(mark->side);
    }
}

static void draw_mark(Sketch *sketch, CoopGame *coop, Feature mark) {
    set_hole(&coop->maze, &mark, true);
    quest_add(&coop->quest, &coop->maze, mark);
    sketch->marks[sketch->mark_count++] = mark;
}

/* The marks are the map's last features, in the same order. */
static void rub_out(Sketch *sketch, CoopGame *coop, size_t index) {
    Quest *quest = &coop->quest;
    set_hole(&coop->maze, &sketch->marks[index], false);
    quest_mark(quest, &coop->maze, &sketch->marks[index], false);
    quest->features[quest->feature_count - sketch->mark_count + index] = sketch->marks[index] =
        sketch->marks[sketch->mark_count - 1];
    quest->feature_count--;
    sketch->mark_count--;
}

static void end_at_obstacle(Sketch *sketch, const CoopGame *coop) {
    for (size_t i = 0; i < sketch->way.count; i++)
        if (obstacle(coop, sketch_cell_after(sketch, &coop->maze, i, NULL),
                     sketch->way.directions[i]))
            cut_way(sketch, i);
}

bool sketch_pencil(Sketch *sketch, CoopGame *coop, FeatureKind kind, Direction side,
                   Problem *problem) {
    const Maze *maze = &coop->maze;
    if (!(maze_inner_sides(maze, sketch->from) & side))
        return problem_set(problem, "That is the outer wall. Is the explorer really here?");
    Feature mark = {kind, .cell = sketch->from, .side = side};
    if (kind == FEATURE_SLEEPER)
        mark = (Feature){kind, .cell = maze_neighbour(maze, sketch->from, side)};
    Quest marks = {.features = sketch->marks, .feature_count = sketch->mark_count};
    const Feature *old = ruins_find(&marks, maze, kind, mark.cell, mark.side);
    bool is_open = maze_exits(maze, sketch->from) & side;
    if (old)
        rub_out(sketch, coop, (size_t)(old - sketch->marks));
    else if (kind != FEATURE_SLEEPER && is_open != (kind == FEATURE_RUBBLE))
        return problem_set(problem, "The map has no %s there. Is the explorer really here?",
                           is_open ? "wall" : "passage");
    else if (sketch->mark_count == MOST_PENCIL_MARKS)
        return problem_set(problem, "A map takes %d marks. Rub one out.", MOST_PENCIL_MARKS);
    else
        draw_mark(sketch, coop, mark);
    end_at_obstacle(sketch, coop);
    return true;
}

/* Nothing is taken on trust, since a faulty server could send another map. */
void sketch_restore(Sketch *sketch, CoopGame *coop) {
    const Maze *maze = &coop->maze;
    size_t count = sketch->mark_count;
    sketch->mark_count = 0;
    for (const Feature *mark = sketch->marks; mark < sketch->marks + count; mark++)
        if (mark->cell < maze_cells(maze) && !(mark->side & ~maze_inner_sides(maze, mark->cell)))
            draw_mark(sketch, coop, *mark);
    if (sketch->from >= maze_cells(maze))
        sketch_place(sketch, NO_CELL);
    end_at_obstacle(sketch, coop);
}
