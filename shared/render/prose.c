#include "render/prose.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Each choice of words has its byte of the voice. A choice about a side has one for each side. */
enum {
    SHAPE,
    QUALITY,
    OPENING,
    DETAIL,
    EXITS,
    EVENT,
    SOUND,
    BARRIER = SOUND + 4,
    DANGER = BARRIER + 4
};

#define PICK(narrator, choice, list) ((list)[(narrator)->voice[choice] % COUNT_OF(list)])

static const char *const QUALITIES[] = {
    "a low",        "a narrow",      "a vaulted",    "a dripping", "a dusty", "a crooked",
    "a soot-black", "a whitewashed", "an echoing",   "a cold",     "a mossy", "a half-collapsed",
    "a gloomy",     "a brick-lined", "a rough-hewn", "an ancient", "a tiled",
};
static const char *const SHAPES[][7] = {
    {"cell", "alcove", "crypt", "closet", "recess", "storeroom", "grotto"},
    {"passage", "gallery", "tunnel", "corridor", "cloister", "aisle", "cellar"},
    {"hall", "chamber", "crossing", "rotunda", "court", "landing", "cavern"},
};
static const char *const OPENINGS[] = {
    "You are in $1 $2.",
    "You stand in $1 $2.",
    "Your lamp shows $1 $2.",
    "This is $1 $2.",
    "Around you is $1 $2.",
    "You find yourself in $1 $2.",
    "The dark gives way to $1 $2.",
    "You have come to $1 $2.",
    "Your light falls on $1 $2.",
    "You make out $1 $2.",
};
static const char *const DETAILS[] = {
    "Roots have pushed in between the stones.",
    "Someone has scratched a tally on the wall, and given up at nine.",
    "The air tastes of iron.",
    "Pale beetles hurry away from your light.",
    "Old candle wax has run down the wall in ropes.",
    "The floor is worn smooth by other feet.",
    "Cobwebs brush your face.",
    "A single boot stands in the middle of the floor.",
    "Your breath hangs in front of you.",
    "Grit sifts down from a crack overhead.",
    "It smells of wet straw and old smoke.",
    "A chalk arrow on the ceiling has been crossed out.",
    "Salt has grown on the walls like fur.",
    "The flagstones rock under your weight.",
    "A rusted bracket holds the stub of a torch.",
    "Small bones crunch underfoot.",
    "A draught tugs at your flame and lets it go.",
    "Faded handprints run along the wall at knee height.",
    "A length of red thread ends here in a knot.",
    "Toadstools crowd along the foot of the wall.",
    "The masons here were in a hurry.",
    "Your footsteps come back a little late.",
    "Shards of a jug lie where it was dropped.",
    "A moth has followed your lamp this far, and turns back.",
    "Somebody has swept here, and left the heap.",
    "The keystone overhead has slipped by a finger's width.",
    "Snail tracks shine on the walls.",
    "A row of empty hooks runs along one side.",
    "Three steps lead up, and three lead down again.",
    "A mouse looks you over and is not impressed.",
    "The plaster has fallen away in the shape of a horse.",
    "A bent spoon has been used to dig at the mortar.",
    "Sand has drifted into the corners.",
    "A window has been painted on the wall, with a view.",
    "Two sets of initials are cut here, one scratched out.",
    "Something has left a long grey feather.",
    "The ashes of a small fire are quite cold.",
    "Ferns as white as paper sprout from the joints.",
    "A coin is wedged in the floor, and will not come out.",
    "There is a faint, unlikely smell of oranges.",
    "A tidemark runs round the walls, above your head.",
    "Your shadow climbs the wall and waits for you.",
    "A glove has been left on a ledge, for its owner to find.",
    "Bats hang overhead like folded umbrellas.",
    "The mortar crumbles at a touch.",
    "A shell is set in the stone, older than any mason.",
    "Cart ruts cross the floor and run into the wall.",
    "An apple core lies here, not yet brown.",
    "Somebody began to carve a warning here, and stopped.",
    "Flecks of mica wink as you move the lamp.",
};
static const char *const ONE_EXIT[] = {
    "The only way out is $1.",
    "Walls close in on three sides, and you can only go $1.",
    "There is no way on but $1.",
    "One opening leads $1.",
};
static const char *const MORE_EXITS[] = {
    "Ways lead $1.",    "You can go $1.",         "There are openings to the $1.",
    "Passages run $1.", "Arches open to the $1.",
};
static const char *const DOORS[] = {
    "A $1 door is set in the way $2.",
    "The way $2 is through a heavy $1 door.",
    "To the $2 stands a $1 door with a keyhole.",
};
static const char *const GATES[] = {
    "The way $2 has a gate of $1 bars.",
    "To the $2 hangs a great $1 gate.",
    "A spiked $1 gate guards the way $2.",
};
static const char *const SOUNDS[] = {
    "From the $2 comes the sound of $1.",
    "You hear $1 to the $2.",
    "Next door to the $2 you can hear $1.",
};
static const char *const DANGERS[] = {
    "Beware! Just to the $2 you hear $1.",
    "Beware! Something is next door to the $2, and you hear $1.",
    "Beware! You hear $1, very near, to the $2.",
};
static const char *const TURNS[TURN_KINDS][3] = {
    [TURN_WAITED] = {"You wait.", "You hold still and listen.", "You count to ten."},
    [TURN_FOUND_KEY] = {"A $1 key lies on the floor. You take it.",
                        "You lift a $1 key from a nail in the wall.",
                        "Something glints in the dust, and you pick up a $1 key."},
    [TURN_CAUGHT] = {"The $1 is on you! You run, and do not stop until you know where you are.",
                     "The $1 looms out of the dark. You wake some way back, with a sore head.",
                     "The $1 catches you, and drags you back the way you came."},
    [TURN_WALL] = {"There is no way $2.", "To the $2 is solid wall.",
                   "You cannot go $2 from here."},
    [TURN_LOCKED] = {"The $1 door will not open without its key.",
                     "You rattle the $1 door. Locked.", "You need the $1 key to go $2."},
    [TURN_GATE_SHUT] = {"The $1 gate does not budge.", "You heave at the $1 gate, in vain.",
                        "Only the lever can move the $1 gate."},
    [TURN_RUBBLE] = {"Rubble blocks the way $2.", "You cannot climb the rubble to the $2.",
                     "The way $2 is choked with stone."},
    [TURN_SEALED] = {"The sealed door does not move.", "The door has no handle, only its stones.",
                     "The door opens only to the right stone."},
    [TURN_WRONG_STONE] = {"You press the $1 stone, and it burns your hand. That is a strike.",
                          "The $1 stone sinks, and darts hiss past you. That is a strike.",
                          "You press the $1 stone, and the floor bucks. That is a strike."},
    [TURN_UNSEALED] = {"The $1 stone glows, and the door to the $2 grinds open.",
                       "You press the $1 stone. The door to the $2 swings wide.",
                       "The $1 stone clicks, and the way $2 is open."},
    [TURN_DUG] = {"You dig through to the $2, and the pick breaks.",
                  "The rubble to the $2 gives way, and so does your pick.",
                  "You clear the way $2. The pick will not do that twice."},
    [TURN_LURED] = {"You throw the bone. The $1 wakes, and lopes off after it.",
                    "The $1 snatches your bone, and carries it far away.",
                    "The bone clatters away into the dark, and the $1 follows it."},
};

Narrator narrator_for(const Quest *quest, const Maze *maze, Cell cell) {
    Narrator narrator = {quest, maze, cell};
    char text[sizeof(Token) + 16];
    int length = snprintf(text, sizeof text, "%s/%u", quest->voice.text, cell);
    sha256(text, (size_t)length, narrator.voice);
    return narrator;
}

void prose_say(Buffer *out, const char *sentence, const char *first, const char *second) {
    if (out->length > 0 && !isspace(out->bytes[out->length - 1]))
        buffer_add_text(out, " ");
    for (const char *mark; (mark = strchr(sentence, '$')); sentence = mark + 2) {
        buffer_append(out, sentence, (size_t)(mark - sentence));
        buffer_add_text(out, mark[1] == '1' ? first : second);
    }
    buffer_add_text(out, sentence);
}

/* Rooms within two steps of each other draw on different fifths of a list, so that no sentence
 * comes twice running. The voice shifts the fifths, which hides where the room is. */
static const char *pick_apart(const Narrator *narrator, int choice, const char *const *list,
                              size_t count) {
    enum { PARTS = 5 };
    uint32_t part =
        maze_x(narrator->maze, narrator->cell) + 2 * maze_y(narrator->maze, narrator->cell);
    for (const char *letter = narrator->quest->voice.text; *letter; letter++)
        part += (uint8_t)*letter;
    return list[narrator->voice[choice] % (count / PARTS) * PARTS + part % PARTS];
}
#define PICK_APART(narrator, choice, list) pick_apart(narrator, choice, list, COUNT_OF(list))

void prose_list_sides(Sides sides, Buffer *out) {
    for (size_t count = sides_count(sides), i = 0; sides; sides &= sides - 1)
        buffer_add_listed(out, direction_name(sides_first(sides)), i++, count, "and");
}

void prose_list_keys(uint32_t keys, Buffer *out) {
    size_t count = sides_count(keys), listed = 0;
    buffer_add_text(out, count ? "the " : "no");
    for (Colour colour = 0; colour < AMBER; colour++)
        if (keys >> colour & 1)
            buffer_add_listed(out, COLOUR_NAMES[colour], listed++, count, "and");
    buffer_add_text(out, count == 1 ? " key" : " keys");
}

static void tell_side(const Narrator *narrator, Direction side, Buffer *out) {
    Colour barrier = quest_barrier(narrator->quest, narrator->cell, side);
    int choice = BARRIER + direction_index(side);
    if (barrier != NO_BARRIER)
        prose_say(out,
                  barrier < AMBER ? PICK(narrator, choice, DOORS) : PICK(narrator, choice, GATES),
                  COLOUR_NAMES[barrier], direction_name(side));

    Cell beyond = maze_neighbour(narrator->maze, narrator->cell, side);
    uint8_t landmark = narrator->quest->sites[beyond].landmark;
    if (beyond == narrator->maze->exit)
        prose_say(out, "A golden light leaks in from the $1.", direction_name(side), "");
    else if (landmark && LANDMARK_WORDS[landmark - 1].sound)
        prose_say(out, PICK(narrator, SOUND + direction_index(side), SOUNDS),
                  LANDMARK_WORDS[landmark - 1].sound, direction_name(side));
}

void prose_room(const Narrator *narrator, Buffer *out) {
    Sides exits = maze_exits(narrator->maze, narrator->cell) &
                  ~(Sides)narrator->quest->sites[narrator->cell].rubble;
    uint8_t landmark = narrator->quest->sites[narrator->cell].landmark;
    prose_say(out, PICK_APART(narrator, OPENING, OPENINGS), PICK(narrator, QUALITY, QUALITIES),
              PICK(narrator, SHAPE, SHAPES[clamp_int((int)sides_count(exits) - 1, 0, 2)]));
    if (narrator->cell == narrator->maze->exit) {
        prose_say(out, "Here, heaped to the roof and bright as noon, is the treasure.", "", "");
        return;
    }
    prose_say(out,
              landmark ? LANDMARK_WORDS[landmark - 1].sight : PICK_APART(narrator, DETAIL, DETAILS),
              "", "");

    Buffer list = {0};
    prose_list_sides(exits, &list);
    prose_say(out,
              sides_count(exits) == 1 ? PICK(narrator, EXITS, ONE_EXIT)
                                      : PICK(narrator, EXITS, MORE_EXITS),
              buffer_text(&list), "");
    buffer_free(&list);
    for (; exits; exits &= exits - 1)
        tell_side(narrator, sides_first(exits), out);
}

void prose_turn(const Narrator *narrator, Turn turn, Buffer *out) {
    if (turn.kind != TURN_WALKED)
        prose_say(out, PICK(narrator, EVENT, TURNS[turn.kind]),
                  turn.kind == TURN_CAUGHT || turn.kind == TURN_LURED ? MONSTER_NAMES[turn.which]
                                                                      : COLOUR_NAMES[turn.which],
                  direction_name(turn.way));
}

void prose_danger(const Narrator *narrator, Direction side, Buffer *out) {
    const Site *beyond =
        &narrator->quest->sites[maze_neighbour(narrator->maze, narrator->cell, side)];
    prose_say(out, PICK(narrator, DANGER + direction_index(side), DANGERS),
              MONSTER_SOUNDS[beyond->monster - 1], direction_name(side));
}

void prose_now(const Narrator *narrator, const Place *place, Buffer *out) {
    static const char *const STATES[2][2] = {
        {"You have no $1 key.", "Your $1 key fits the door."},
        {"The $1 gate to the $2 is shut.", "The $1 gate to the $2 stands open."},
    };
    for (Sides exits = maze_exits(narrator->maze, narrator->cell); exits; exits &= exits - 1) {
        Direction side = sides_first(exits);
        Colour barrier = quest_barrier(narrator->quest, narrator->cell, side);
        if (barrier != NO_BARRIER && narrator->cell != narrator->maze->exit)
            prose_say(out, STATES[barrier >= AMBER][place_opens(place, barrier)],
                      COLOUR_NAMES[barrier], direction_name(side));
        if (quest_monster_at(narrator->quest, maze_neighbour(narrator->maze, narrator->cell, side),
                             place->beat))
            prose_danger(narrator, side, out);
    }
}

void prose_report(const Whereabouts *here, Buffer *out) {
    if (here->landmark)
        buffer_printf(out, "I am at the %s; exits ", here->landmark);
    else
        buffer_add_text(out, "I am in a plain room; exits ");
    prose_list_sides(here->exits, out);
    buffer_add_text(out, ".");
    for (const struct Barred *way = here->barred; way < here->barred + here->barred_count; way++)
        buffer_printf(
            out, way->colour < AMBER ? " The %s door %s is locked." : " The %s gate %s is shut.",
            COLOUR_NAMES[way->colour], direction_name(way->side));
    if (here->keys) {
        buffer_add_text(out, " I carry ");
        prose_list_keys(here->keys, out);
        buffer_add_text(out, ".");
    }
}
