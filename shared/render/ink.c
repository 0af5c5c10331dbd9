/* A maze as a story for the ink language: a knot for each room, and a choice for each exit. It asks
 * quest_turn which steps meet a monster, so the story cannot differ from the game. */
#include "maze/id.h"
#include "render/prose.h"
#include "render/render.h"

enum { WORDS_OFFERED = 4 };

typedef struct {
    const Maze *maze;
    const Quest *quest;
    bool is_coop;
    Buffer *out;
} Story;

static void write_knot_name(const Story *story, const char *before, Cell cell, const char *after) {
    buffer_printf(story->out, "%sroom_%u_%u%s", before, maze_x(story->maze, cell),
                  maze_y(story->maze, cell), after);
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
    if (story->is_coop)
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
    for (Sides exits = maze_exits(story->maze, cell); exits; exits &= exits - 1) {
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
    if (story->is_coop) {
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

static void write_room(const Story *story, Cell cell) {
    Narrator narrator = narrator_for(story->quest, story->maze, cell);
    write_knot_name(story, "\n=== ", cell, " ===\n");
    if (story->is_coop && story->quest->sites[cell].landmark)
        write_knot_name(story, "~ refuge = -> ", cell, "\n");
    prose_room(&narrator, story->out);
    buffer_add_text(story->out, "\n");
    if (cell == story->maze->exit) {
        buffer_add_text(story->out, "-> ending\n");
        return;
    }
    if (story->is_coop)
        write_changes(story, &narrator);
    write_choices(story, cell);
}

static void write_opening(const Story *story, const MazeSpec *spec) {
    MazeId id = maze_id_of(spec);
    buffer_printf(story->out, "// Maze %s\n", id.text);
    if (story->is_coop) {
        buffer_printf(story->out, "// Its map: mazerace maze --id %s --coop -o map.svg\n", id.text);
        buffer_add_text(story->out, "VAR beat = 1\n");
        write_knot_name(story, "VAR refuge = -> ", story->maze->start, "\n");
        for (Colour colour = 0; colour < AMBER; colour++)
            buffer_printf(story->out, "VAR has_%s_key = false\n", COLOUR_NAMES[colour]);
    }
    buffer_add_text(story->out,
                    "\nSomewhere in this labyrinth lies a treasure. You light your lamp "
                    "and go down, and the stair falls in behind you.\n");
    if (story->is_coop)
        buffer_add_text(
            story->out,
            "Your partner has the map, and cannot see you. Tell them what you find, and "
            "what the chime strikes, for the monsters walk to its beat.\n");
    write_knot_name(story, "-> ", story->maze->start, "\n");
}

static void write_endings(const Story *story) {
    const Quest *quest = story->quest;
    for (const Feature *monster = quest->features; monster < quest->features + quest->feature_count;
         monster++) {
        if (monster->kind != FEATURE_MONSTER || monster->beat != 0)
            continue;
        Narrator narrator = narrator_for(quest, story->maze, monster->cell);
        buffer_printf(story->out, "\n=== caught_by_%s ===\n", feature_name(monster));
        prose_turn(&narrator, (Turn){TURN_CAUGHT, .which = monster->which}, story->out);
        buffer_add_text(story->out, "\n-> refuge\n");
    }
    if (story->is_coop)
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
    Story story = {picture->maze, picture->quest ? picture->quest : &bare, picture->quest != NULL,
                   &sink->buffer};
    write_opening(&story, picture->spec);
    bool written = true;
    for (Cell cell = 0; cell < maze_cells(story.maze) && written; cell++) {
        write_room(&story, cell);
        written = sink_row_done(sink, cell, maze_cells(story.maze));
    }
    write_endings(&story);
    quest_free(&bare);
    return written;
}
