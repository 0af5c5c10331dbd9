#include "render/ink_ruins.h"

#include "game/ruins/play.h"

static bool can_be_cleared(const Feature *feature) {
    return feature->kind >= FEATURE_SEAL && feature->kind != FEATURE_HOLE;
}

Obstacles ink_obstacles_at(const Quest *quest, const Maze *maze, Cell cell) {
    Obstacles found = {0};
    for (uint32_t i = 0; quest->level && i < quest->feature_count; i++) {
        const Feature *feature = &quest->features[i];
        bool is_near = feature->kind == FEATURE_SLEEPER
                           ? maze_manhattan(maze, feature->cell, cell) <= 1
                           : feature->cell == cell ||
                                 maze_neighbour(maze, feature->cell, feature->side) == cell;
        if (is_near && can_be_cleared(feature))
            found.features[found.count++] = i;
    }
    return found;
}

void ink_write_ruins_variables(const Quest *quest, Buffer *out) {
    buffer_add_text(out, "VAR strikes = 0\nVAR has_pick = true\nVAR has_bone = true\n");
    for (size_t i = 0; i < quest->feature_count; i++)
        if (can_be_cleared(&quest->features[i]))
            buffer_printf(out, "VAR gone_%zu = false\n", i);
}

/* Players on paper may begin at any level, so the story has the earlier briefings too. */
void ink_write_ruins_briefing(const Quest *quest, Buffer *out) {
    buffer_printf(out, "The ruins, level %u: %s\n", quest->level,
                  RUINS_LEVELS[quest->level - 1].title);
    for (uint32_t i = 0; i < quest->level; i++)
        buffer_printf(out, "%s\n", RUINS_LEVELS[i].briefings[EXPLORER]);
    if (RUINS_LEVELS[quest->level - 1].patrols)
        buffer_add_text(out, "Say what the chime strikes, for the guards walk to its beat.\n");
}

/* The body of an action's choice. */
static void write_outcome(const Narrator *narrator, const Feature *obstacle, Turn turn,
                          const char *knot, Buffer *out) {
    buffer_add_text(out, "    ");
    prose_turn(narrator, turn, out);
    if (turn.kind == TURN_WRONG_STONE)
        buffer_add_text(out, "\n    -> strike ->");
    else
        buffer_printf(out, "\n    ~ gone_%td = true", obstacle - narrator->quest->features);
    buffer_printf(out, "\n    -> %s\n", knot);
}

void ink_write_actions(const Narrator *narrator, const char *knot, Buffer *out) {
    const Quest *quest = narrator->quest;
    const Maze *maze = narrator->maze;
    Cell here = narrator->cell;
    Senses senses = ruins_sense(quest, maze, here);
    const Feature *seal = ruins_find(quest, maze, FEATURE_SEAL, here, (Direction)senses.seal);
    for (Colour stone = 0; seal && stone < COLOUR_COUNT; stone++) {
        TurnKind kind = stone == seal_answer(quest, seal) ? TURN_UNSEALED : TURN_WRONG_STONE;
        buffer_printf(out, "+ [Press the %s stone]\n", COLOUR_NAMES[stone]);
        write_outcome(narrator, seal, (Turn){kind, (Direction)senses.seal, stone}, knot, out);
    }
    for (Sides sides = senses.rubble; sides; sides &= sides - 1) {
        Direction side = sides_first(sides);
        buffer_printf(out, "+ {has_pick} [Dig %s]\n    ~ has_pick = false\n", direction_name(side));
        write_outcome(narrator, ruins_find(quest, maze, FEATURE_RUBBLE, here, side),
                      (Turn){TURN_DUG, side}, knot, out);
    }
    for (Sides sides = senses.snores; sides; sides &= sides - 1) {
        Direction side = sides_first(sides);
        const Feature *sleeper =
            ruins_find(quest, maze, FEATURE_SLEEPER, maze_neighbour(maze, here, side), NOWHERE);
        buffer_printf(out, "+ {has_bone} [Throw the bone %s]\n    ~ has_bone = false\n",
                      direction_name(side));
        write_outcome(narrator, sleeper, (Turn){TURN_LURED, side, sleeper->which}, knot, out);
    }
}

void ink_write_strike(Buffer *out) {
    buffer_printf(out,
                  "\n=== strike ===\n~ strikes = strikes + 1\nStrike {strikes} of %d.\n"
                  "{strikes < %d: ->->}\n"
                  "Your lamp goes out, and the ruins keep their treasure. You have lost.\n-> END\n",
                  MOST_STRIKES, MOST_STRIKES);
}
