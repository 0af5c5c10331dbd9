/* What a maze holds in co-op, and the rule of one turn in it. The server, the proof that a quest
 * can be won, the navigator bot and the ink export all move by quest_turn. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"
#include "base/token.h"
#include "game/quest/names.h"
#include "maze/recipe.h"

enum {
    PATROL_CELLS = 4,
    BEATS = 2 * (PATROL_CELLS - 1), /* turns in which every patrol goes there and back */
    QUEST_MAX_SIDE = 256,
    QUEST_MAX_FEATURES = 12000,
    RUNE_ROWS = 4,
    RUNE_MOST_COPIES = 3,
};

typedef enum {
    FEATURE_LANDMARK,
    FEATURE_KEY,
    FEATURE_DOOR,
    FEATURE_GATE,
    FEATURE_MONSTER, /* one for each beat of a patrol */
                     /* The rest are only in the ruins. */
    FEATURE_SEAL,    /* a sealed door */
    FEATURE_RUBBLE,  /* in a passage that has fallen in */
    FEATURE_HOLE,    /* a passage that is newer than the map */
    FEATURE_SLEEPER,
    FEATURE_KINDS
} FeatureKind;
extern const char *const FEATURE_KIND_NAMES[FEATURE_KINDS];

typedef struct {
    FeatureKind kind;
    uint32_t which; /* a landmark, a colour or a monster */
    Cell cell;
    Direction side; /* of a feature in a passage */
    uint32_t beat;  /* on which the monster is here */
    uint32_t word;  /* of a gate or a sealed door */
} Feature;

static inline bool feature_is_in_passage(const Feature *feature) {
    return feature->kind == FEATURE_DOOR || feature->kind == FEATURE_GATE ||
           (feature->kind >= FEATURE_SEAL && feature->kind <= FEATURE_HOLE);
}

/* A cell's features. Each is its `which` plus one, or 0 for none. */
typedef struct {
    uint8_t landmark;
    uint8_t key;
    uint8_t monster;
    uint8_t beats;       /* a bit for each on which the monster is here */
    uint8_t barriers[4]; /* north, south, east, west */
    uint8_t sleeper;
    uint8_t seals, rubble, holes; /* the sides that have one */
} Site;

static inline bool site_has_obstacle(const Site *site) {
    return site->sleeper | site->seals | site->rubble | site->holes;
}

/* For each rune, and each number of copies of it on a sealed door, the stone that opens the door.
 */
typedef struct {
    uint8_t runes[RUNE_ROWS];
    uint8_t answers[RUNE_ROWS][RUNE_MOST_COPIES];
} RuneTable;

/* All zeroes is no quest. */
typedef struct {
    Site *sites;
    Feature *features;
    size_t feature_count;
    size_t feature_capacity;
    Token voice;        /* seeds the prose */
    uint32_t par_turns; /* of the shortest way to win */
    uint32_t level;     /* of the ruins; 0 in a classic quest */
    RuneTable table;
} Quest;

/* Makes an empty quest. Pair with quest_free, which also takes a zeroed one. */
void quest_init(Quest *quest, const Maze *maze);
void quest_free(Quest *quest);

/* A door or a gate must stand in a passage. */
void quest_add(Quest *quest, const Maze *maze, Feature feature);

/* Puts one of the ruins' features on its sites, or takes it off. The list of features is unchanged.
 */
void quest_mark(Quest *quest, const Maze *maze, const Feature *feature, bool is_there);

const char *feature_name(const Feature *feature);

/* Sets `which` for the feature's kind. */
bool feature_set_name(Feature *feature, const char *name);

#define NO_BARRIER COLOUR_COUNT

static inline Colour quest_barrier(const Quest *quest, Cell cell, Direction side) {
    uint8_t barrier = quest->sites[cell].barriers[direction_index(side)];
    return barrier ? (Colour)(barrier - 1) : NO_BARRIER;
}

static inline bool quest_monster_at(const Quest *quest, Cell cell, uint32_t beat) {
    return quest->sites[cell].beats >> beat & 1;
}

/* All that decides what the explorer can do next. */
typedef struct {
    Cell cell;
    Cell refuge;   /* the last landmark, where a caught explorer returns */
    uint32_t keys; /* a bit for each colour */
    Colour open;   /* the colour of the gates that are open */
    uint32_t beat;
    bool opens_seals; /* A plan counts on the pair to open each sealed door. */
} Place;

Place quest_first_place(const Maze *maze);

bool place_opens(const Place *place, Colour barrier);

typedef enum {
    TURN_WALKED,
    TURN_WAITED,
    TURN_FOUND_KEY,
    TURN_CAUGHT,
    /* These take no turn, and change nothing. */
    TURN_WALL,
    TURN_LOCKED,
    TURN_GATE_SHUT,
    TURN_RUBBLE,
    TURN_SEALED,
    /* These are the outcomes of actions in the ruins, which take no turn either. */
    TURN_WRONG_STONE,
    TURN_UNSEALED,
    TURN_DUG,
    TURN_LURED,
    TURN_KINDS
} TurnKind;
extern const char *const TURN_NAMES[TURN_KINDS];

typedef struct {
    TurnKind kind;
    Direction way;
    uint32_t which; /* the colour of the key or the barrier, or the monster */
} Turn;

/* `way` is NOWHERE to wait. Meeting a monster, in a cell or in a passage, leads to the refuge. */
Turn quest_turn(const Quest *quest, const Maze *maze, Place *place, Direction way);

static inline bool turn_was_taken(Turn turn) {
    return turn.kind < TURN_WALL;
}

/* A plan is a byte for each turn: its direction, with PULL_LEVER if that must come first. */
enum { PULL_LEVER = 16 };

/* Searches position, keys, gates and beat for a shortest way to the treasure that meets no
 * monster, and appends it. Returns false if there is none. */
bool quest_plan(const Quest *quest, const Maze *maze, Place from, bool with_lever, Buffer *plan);

/* Builds a quest from the maze's seed, and proves that the quest can be won. Fails, leaving no
 * quest, in a maze with no room for a gate, a door and a key off the direct route. */
bool quest_make(Quest *quest, Maze *maze, const char *seed, Problem *problem);

/* Makes a quest with only an entrance and a voice, so an ordinary maze can be told in words. */
void quest_make_bare(Quest *quest, const Maze *maze, const char *seed);
