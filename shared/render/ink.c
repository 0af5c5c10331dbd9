/* A maze as a story for the ink language: a knot for each room, and a choice for each exit. It asks
 * quest_turn which steps meet a monster, so the story cannot differ from the game. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "maze/id.h"
#include "render/ink_ruins.h"
#include "render/render.h"
#include "render/ruins_prose.h"

enum { WORDS_OFFERED = 4 };

typedef struct {
    const Maze *maze;
    Quest *quest; /* its sites change as each state of a room is written */
    bool is_coop;
    bool has_chime;
    Buffer *out;
} Story;

typedef struct {
    char text[32];
} Knot;

static Knot knot_of(const Story *story, Cell cell) {
    Knot knot;
    snprintf(knot.text, sizeof knot.text, "room_%u_%u", maze_x(story->maze, cell),
             maze_y(story->maze, cell));
    return knot;
}

static void write_knot_name(const Story *story, const char *before, Cell cell, const char *after) {
    buffer_printf(story->out, "%s%s%s", before, knot_of(story, cell).text, after);
}

/* Opens "{beat == 1 or beat == 4: ". The story counts beats from 1, as the printed map does. */
static void write_on_beats(const Story *story, unsigned beats) {
    const char *before = "{";
    for (uint32_t beat = 0; beat < BEATS; beat++) {
        if (beats >> beat & 1) {
            buffer_printf(story->out, "%sbeat == %u", before, beat + 1);
            before = " or ";
        }
    }
    buffer_add_text(story->out, ": ");
}

/* The body of a choice: one turn, which ends in the next room or with a monster. */
static void write_turn(const Story *story, Cell cell, Direction way, const char *indent) {
    Colour barrier = way ? quest_barrier(story->quest, cell, way) : NO_BARRIER;
    unsigned fatal_beats = 0;
    uint32_t monster = 0;
    for (uint32_t beat = 0; beat < BEATS; beat++) {
        Place place = {cell, cell, (1U << KEY_COLOURS) - 1, barrier, beat};
        Turn turn = quest_turn(story->quest, story->maze, &place, way);
        if (turn.kind == TURN_CAUGHT) {
            fatal_beats |= 1U << place.beat;
            monster = turn.which;
        }
    }
    if (story->has_chime)
        buffer_printf(story->out, "%s~ beat = beat mod %d + 1\n", indent, BEATS);
    if (fatal_beats) {
        buffer_add_text(story->out, indent);
        write_on_beats(story, fatal_beats);
        buffer_printf(story->out, "-> caught_by_%s}\n", MONSTER_NAMES[monster]);
    }
    buffer_add_text(story->out, indent);
    write_knot_name(story, "-> ", maze_neighbour(story->maze, cell, way), "\n");
}

static uint32_t gate_word(const Story *story, Cell cell, Direction side) {
    const Feature *gate = story->quest->features;
    Cell beyond = maze_neighbour(story->maze, cell, side);
    while (gate->kind != FEATURE_GATE ||
           !((gate->cell == cell && gate->side == side) ||
             (gate->cell == beyond && gate->side == direction_opposite(side))))
        gate++;
    return gate->word;
}

/* The words on offer are a whole quarter of the list, so the offer does not hint at the answer,
 * and is the same from both sides. */
static void write_gate(const Story *story, Cell cell, Direction side) {
    uint32_t right = gate_word(story, cell, side), stride = GATE_WORDS / WORDS_OFFERED;
    buffer_printf(story->out, "    The %s gate waits for its word, which is on the map.\n",
                  COLOUR_NAMES[quest_barrier(story->quest, cell, side)]);
    for (uint32_t word = right % stride; word < GATE_WORDS; word += stride) {
        buffer_printf(story->out, "    + + [Say \"%s\"]\n", GATE_WORD_NAMES[word]);
        if (word == right)
            write_turn(story, cell, side, "        ");
        else
            buffer_add_text(story->out, "        -> wrong_word\n");
    }
    write_knot_name(story, "    + + [Step back]\n        -> ", cell, "\n");
}

static void write_choices(const Story *story, Cell cell) {
    const Site *site = &story->quest->sites[cell];
    Sides exits = maze_exits(story->maze, cell) & ~(Sides)(site->rubble | site->seals);
    for (; exits; exits &= exits - 1) {
        Direction side = sides_first(exits);
        Colour barrier = quest_barrier(story->quest, cell, side);
        buffer_add_text(story->out, "+ ");
        if (barrier < AMBER)
            buffer_printf(story->out, "{has_%s_key} ", COLOUR_NAMES[barrier]);
        buffer_printf(story->out, "[Go %s]\n", direction_name(side));
        if (barrier == AMBER || barrier == VIOLET)
            write_gate(story, cell, side);
        else
            write_turn(story, cell, side, "    ");
    }
    if (story->has_chime) {
        buffer_add_text(story->out, "+ [Wait]\n");
        write_turn(story, cell, NOWHERE, "    ");
    }
}

static void write_changes(const Story *story, const Narrator *narrator) {
    uint8_t key = story->quest->sites[narrator->cell].key;
    if (key) {
        buffer_printf(story->out, "{not has_%s_key: ", COLOUR_NAMES[key - 1]);
        prose_turn(narrator, (Turn){TURN_FOUND_KEY, .which = key - 1U}, story->out);
        buffer_printf(story->out, "}\n~ has_%s_key = true\n", COLOUR_NAMES[key - 1]);
    }
    for (Sides exits = maze_exits(story->maze, narrator->cell); exits; exits &= exits - 1) {
        Cell beyond = maze_neighbour(story->maze, narrator->cell, sides_first(exits));
        if (story->quest->sites[beyond].monster) {
            write_on_beats(story, story->quest->sites[beyond].beats);
            prose_danger(narrator, sides_first(exits), story->out);
            buffer_add_text(story->out, "}\n");
        }
    }
    buffer_add_text(story->out, "The chime in the deep strikes {beat}.\n");
}

static void write_scene(const Story *story, Cell cell) {
    Narrator narrator = narrator_for(story->quest, story->maze, cell);
    prose_room(&narrator, story->out);
    buffer_add_text(story->out, "\n");
    if (cell == story->maze->exit) {
        buffer_add_text(story->out, "-> ending\n");
        return;
    }
    Senses senses = ruins_sense(story->quest, story->maze, cell);
    if (senses_have_news(&senses)) {
        ruins_prose_senses(&senses, story->out);
        buffer_add_text(story->out, "\n");
    }
    if (story->has_chime)
        write_changes(story, &narrator);
    write_choices(story, cell);
    if (senses_have_news(&senses))
        ink_write_actions(&narrator, knot_of(story, cell).text, story->out);
}

static void mark_obstacles(const Story *story, const Obstacles *obstacles, uint32_t gone) {
    for (uint32_t i = 0; i < obstacles->count; i++)
        quest_mark(story->quest, story->maze, &story->quest->features[obstacles->features[i]],
                   !(gone >> i & 1));
}

/* A room is written again for each set of its obstacles that could be gone. A set is tested before
 * any of its subsets, so the first that fits is the right one. */
static void write_room(const Story *story, Cell cell) {
    Obstacles obstacles = ink_obstacles_at(story->quest, story->maze, cell);
    uint32_t all = (1U << obstacles.count) - 1;
    write_knot_name(story, "\n=== ", cell, " ===\n");
    if (story->is_coop && story->quest->sites[cell].landmark)
        write_knot_name(story, "~ refuge = -> ", cell, "\n");
    for (uint32_t gone = all; gone > 0; gone--) {
        for (uint32_t i = 0, listed = 0; i < obstacles.count; i++)
            if (gone >> i & 1)
                buffer_printf(story->out, "%sgone_%u", listed++ ? " and " : "{",
                              obstacles.features[i]);
        buffer_printf(story->out, ": -> state_%u}\n", gone);
    }
    for (uint32_t gone = 0; gone <= all; gone++) {
        if (gone)
            buffer_printf(story->out, "= state_%u\n", gone);
        mark_obstacles(story, &obstacles, gone);
        write_scene(story, cell);
    }
    mark_obstacles(story, &obstacles, 0);
}

static void write_opening(const Story *story, const MazeSpec *spec) {
    MazeId id = maze_id_of(spec);
    bool is_ruins = story->quest->level > 0;
    buffer_printf(story->out, "// Maze %s\n", id.text);
    if (story->is_coop) {
        buffer_printf(story->out, "// Its map: mazerace maze --id %s --coop%s -o map.svg\n",
                      id.text, is_ruins ? " --quest ruins" : "");
        buffer_add_text(story->out, "VAR beat = 1\n");
        write_knot_name(story, "VAR refuge = -> ", story->maze->start, "\n");
        for (Colour colour = 0; !is_ruins && colour < AMBER; colour++)
            buffer_printf(story->out, "VAR has_%s_key = false\n", COLOUR_NAMES[colour]);
    }
    if (is_ruins)
        ink_write_ruins_variables(story->quest, story->out);
    buffer_add_text(story->out,
                    "\nSomewhere in this labyrinth lies a treasure. You light your lamp "
                    "and go down, and the stair falls in behind you.\n");
    if (is_ruins)
        ink_write_ruins_briefing(story->quest, story->out);
    else if (story->is_coop)
        buffer_add_text(
            story->out,
            "Your partner has the map, and cannot see you. Tell them what you find, and "
            "what the chime strikes, for the monsters walk to its beat.\n");
    write_knot_name(story, "-> ", story->maze->start, "\n");
}

static void write_endings(const Story *story) {
    const Quest *quest = story->quest;
    uint32_t written = 0; /* a bit for each name, since a sleeper may share one with a guard */
    for (const Feature *monster = quest->features; monster < quest->features + quest->feature_count;
         monster++) {
        bool catches = monster->kind == FEATURE_MONSTER || monster->kind == FEATURE_SLEEPER;
        if (!catches || monster->beat != 0 || written >> monster->which & 1)
            continue;
        written |= 1U << monster->which;
        Narrator narrator = narrator_for(quest, story->maze, monster->cell);
        buffer_printf(story->out, "\n=== caught_by_%s ===\n", feature_name(monster));
        prose_turn(&narrator, (Turn){TURN_CAUGHT, .which = monster->which}, story->out);
        buffer_add_text(story->out, quest->level ? "\n-> strike -> refuge\n" : "\n-> refuge\n");
    }
    if (quest->level)
        ink_write_strike(story->out);
    else if (story->is_coop)
        buffer_add_text(story->out,
                        "\n=== wrong_word ===\nThat is not the word. The floor tips, and "
                        "you slide a long way back in the dark.\n-> refuge\n");
    buffer_add_text(story->out, "\n=== ending ===\nYou fill your pockets, and find a small door "
                                "with daylight under it. You have won.\n-> END\n");
}

bool render_ink(const Picture *picture, Sink *sink) {
    Quest bare = {0};
    if (!picture->quest)
        quest_make_bare(&bare, picture->maze, picture->spec->seed);
    Quest quest = picture->quest ? *picture->quest : bare;
    quest.sites = memcpy(mem_array(maze_cells(picture->maze), sizeof(Site)), quest.sites,
                         maze_cells(picture->maze) * sizeof(Site));
    bool is_coop = picture->quest != NULL;
    bool has_chime = quest.level ? RUINS_LEVELS[quest.level - 1].patrols > 0 : is_coop;
    Story story = {picture->maze, &quest, is_coop, has_chime, &sink->buffer};
    write_opening(&story, picture->spec);
    bool written = true;
    for (Cell cell = 0; cell < maze_cells(story.maze) && written; cell++) {
        write_room(&story, cell);
        written = sink_row_done(sink, cell, maze_cells(story.maze));
    }
    write_endings(&story);
    free(quest.sites);
    quest_free(&bare);
    return written;
}
