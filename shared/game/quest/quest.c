#include "game/quest/quest.h"

#include <string.h>

#include "base/memory.h"

const char *const FEATURE_KIND_NAMES[FEATURE_KINDS] = {
    "landmark", "key", "door", "gate", "monster", "seal", "rubble", "hole", "sleeper"};
const char *const TURN_NAMES[TURN_KINDS] = {
    "walked", "waited", "found_key",   "caught",   "wall", "locked", "gate_shut",
    "rubble", "sealed", "wrong_stone", "unsealed", "dug",  "lured"};

static const struct {
    const char *const *names;
    uint32_t first, end;
} NAMES[FEATURE_KINDS] = {
    [FEATURE_LANDMARK] = {LANDMARK_NAMES, 0, LANDMARK_KINDS},
    [FEATURE_KEY] = {COLOUR_NAMES, 0, KEY_COLOURS},
    [FEATURE_DOOR] = {COLOUR_NAMES, 0, KEY_COLOURS},
    [FEATURE_GATE] = {COLOUR_NAMES, AMBER, COLOUR_COUNT},
    [FEATURE_MONSTER] = {MONSTER_NAMES, 0, MONSTER_KINDS},
    [FEATURE_SEAL] = {FEATURE_KIND_NAMES + FEATURE_SEAL, 0, 1},
    [FEATURE_RUBBLE] = {FEATURE_KIND_NAMES + FEATURE_RUBBLE, 0, 1},
    [FEATURE_HOLE] = {FEATURE_KIND_NAMES + FEATURE_HOLE, 0, 1},
    [FEATURE_SLEEPER] = {MONSTER_NAMES, 0, MONSTER_KINDS},
};

const char *feature_name(const Feature *feature) {
    return NAMES[feature->kind].names[feature->which];
}

bool feature_set_name(Feature *feature, const char *name) {
    for (feature->which = NAMES[feature->kind].first; feature->which < NAMES[feature->kind].end;
         feature->which++)
        if (strcmp(feature_name(feature), name) == 0)
            return true;
    return false;
}

void quest_init(Quest *quest, const Maze *maze) {
    *quest = (Quest){.sites = mem_array(maze_cells(maze), sizeof(Site))};
}

void quest_free(Quest *quest) {
    free(quest->sites);
    free(quest->features);
    *quest = (Quest){0};
}

static void mark_side(Site *site, FeatureKind kind, Direction side, bool is_there) {
    uint8_t *sides = kind == FEATURE_SEAL     ? &site->seals
                     : kind == FEATURE_RUBBLE ? &site->rubble
                                              : &site->holes;
    *sides = (uint8_t)(is_there ? *sides | side : *sides & ~side);
}

void quest_mark(Quest *quest, const Maze *maze, const Feature *feature, bool is_there) {
    Site *site = &quest->sites[feature->cell];
    if (feature->kind == FEATURE_SLEEPER) {
        site->sleeper = is_there ? (uint8_t)(feature->which + 1) : 0;
        return;
    }
    mark_side(site, feature->kind, feature->side, is_there);
    mark_side(&quest->sites[maze_neighbour(maze, feature->cell, feature->side)], feature->kind,
              direction_opposite(feature->side), is_there);
}

void quest_add(Quest *quest, const Maze *maze, Feature feature) {
    quest->features =
        mem_grow(quest->features, quest->feature_count, &quest->feature_capacity, sizeof feature);
    quest->features[quest->feature_count++] = feature;

    Site *site = &quest->sites[feature.cell];
    uint8_t mark = (uint8_t)(feature.which + 1);
    if (feature.kind == FEATURE_LANDMARK) {
        site->landmark = mark;
    } else if (feature.kind == FEATURE_KEY) {
        site->key = mark;
    } else if (feature.kind == FEATURE_MONSTER) {
        site->monster = mark;
        site->beats |= (uint8_t)(1U << feature.beat);
    } else if (feature.kind >= FEATURE_SEAL) {
        quest_mark(quest, maze, &feature, true);
    } else {
        Site *beyond = &quest->sites[maze_neighbour(maze, feature.cell, feature.side)];
        site->barriers[direction_index(feature.side)] = mark;
        beyond->barriers[direction_index(direction_opposite(feature.side))] = mark;
    }
}

Place quest_first_place(const Maze *maze) {
    return (Place){.cell = maze->start, .refuge = maze->start, .open = AMBER};
}

bool place_opens(const Place *place, Colour barrier) {
    return barrier == NO_BARRIER || barrier == place->open || place->keys >> barrier & 1;
}

static bool meets_monster(const Quest *quest, Cell from, Cell to, uint32_t beat) {
    uint32_t next = (beat + 1) % BEATS;
    return quest_monster_at(quest, to, next) ||
           (quest_monster_at(quest, to, beat) && quest_monster_at(quest, from, next));
}

Turn quest_turn(const Quest *quest, const Maze *maze, Place *place, Direction way) {
    Cell to = place->cell;
    if (way != NOWHERE) {
        if (!(maze_exits(maze, place->cell) & way))
            return (Turn){TURN_WALL, way};
        if (quest->sites[place->cell].rubble & way)
            return (Turn){TURN_RUBBLE, way};
        if (quest->sites[place->cell].seals & way && !place->opens_seals)
            return (Turn){TURN_SEALED, way};
        Colour barrier = quest_barrier(quest, place->cell, way);
        if (!place_opens(place, barrier))
            return (Turn){barrier < AMBER ? TURN_LOCKED : TURN_GATE_SHUT, way, barrier};
        to = maze_neighbour(maze, place->cell, way);
    }

    const Site *site = &quest->sites[to];
    bool caught = site->sleeper || meets_monster(quest, place->cell, to, place->beat);
    place->beat = (place->beat + 1) % BEATS;
    place->cell = caught ? place->refuge : to;
    if (caught)
        return (Turn){TURN_CAUGHT, way, (site->sleeper ? site->sleeper : site->monster) - 1U};
    if (site->landmark)
        place->refuge = to;
    if (site->key && !place_opens(place, (Colour)(site->key - 1))) {
        place->keys |= 1U << (site->key - 1);
        return (Turn){TURN_FOUND_KEY, way, site->key - 1U};
    }
    return (Turn){way == NOWHERE ? TURN_WAITED : TURN_WALKED, way};
}
