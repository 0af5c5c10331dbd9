#include "game/ruins/ruins.h"

#include <stdlib.h>

#include "base/text.h"

const RuinsLevel RUINS_LEVELS[LEVEL_COUNT] = {
    {0,
     0,
     0,
     0,
     0,
     "Where am I?",
     {"Your partner has a map, but cannot see you. Tell them what you find.",
      "The map does not show the explorer, and some landmarks come twice. Find them first."}},
    {2,
     1,
     0,
     0,
     0,
     "The map is old",
     {"Some ways have fallen in, and only you can see that. Your pick digs through once.",
      "Some ways have fallen in, and some walls have holes. Pencil them in, and plan again."}},
    {1,
     1,
     2,
     0,
     0,
     "Sealed doors",
     {"Tell your partner a door's runes before you press a stone. Three strikes lose.",
      "Look up a door's runes in your table, and name the stone. Three strikes lose."}},
    {1,
     1,
     2,
     2,
     0,
     "The guards",
     {"Guards step when you step or wait. Follow the orders exactly: a capture is a strike.",
      "Guards step when the explorer does. To get past one, wait or step aside."}},
    {2,
     2,
     3,
     2,
     2,
     "The sleepers",
     {"Never walk toward a snore. Go round, or spend your one bone to lure it away.",
      "Sleeping monsters are on no map. The explorer hears them, and may need a way round."}},
};

const char *const RUINS_LANDMARK_NAMES[RUINS_LANDMARKS] = {
    "beehive", "cage",   "cauldron", "clock",  "fountain", "furnace", "altar",
    "anvil",   "bell",   "boat",     "coffin", "drum",     "globe",   "idol",
    "ladder",  "mirror", "obelisk",  "statue", "throne",   "urn",
};

uint32_t ruins_level_of(uint32_t width, uint32_t height) {
    static const uint32_t FROM_CELLS[LEVEL_COUNT] = {0, 48, 63, 77, 96};
    uint32_t level = LEVEL_COUNT;
    while (width * height < FROM_CELLS[level - 1])
        level--;
    return level;
}

static int compare_features(const void *left, const void *right) {
    const Feature *a = left, *b = right;
    if (a->cell != b->cell)
        return a->cell < b->cell ? -1 : 1;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : (int)a->beat - (int)b->beat;
}

/* The order in which the features were placed would give the start away, so they are sorted. */
void ruins_make_map(const Quest *quest, const Maze *maze, Quest *mapped, Maze *map) {
    maze_init(map, maze->width, maze->height);
    map->start = NO_CELL;
    map->exit = maze->exit;
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        map->walls[cell] = maze->walls[cell] | quest->sites[cell].holes;
    quest_init(mapped, map);
    mapped->level = quest->level;
    mapped->table = quest->table;
    for (size_t i = 0; i < quest->feature_count; i++) {
        Feature feature = quest->features[i];
        feature.word = 0;
        if (!feature_is_unmapped(&feature))
            quest_add(mapped, map, feature);
    }
    if (mapped->features)
        qsort(mapped->features, mapped->feature_count, sizeof(Feature), compare_features);
}

const Feature *ruins_find(const Quest *quest, const Maze *maze, FeatureKind kind, Cell cell,
                          Direction side) {
    for (size_t i = 0; i < quest->feature_count; i++) {
        const Feature *feature = &quest->features[i];
        if (feature->kind == kind && ((feature->cell == cell && feature->side == side) ||
                                      (maze_neighbour(maze, feature->cell, feature->side) == cell &&
                                       feature->side == direction_opposite(side))))
            return feature;
    }
    return NULL;
}

static bool is_heard(uint8_t landmark) {
    return landmark && text_find(LANDMARK_NAMES[landmark - 1], RUINS_LANDMARK_NAMES,
                                 HEARD_LANDMARKS, sizeof RUINS_LANDMARK_NAMES[0]) >= 0;
}

Senses ruins_sense(const Quest *quest, const Maze *maze, Cell cell) {
    const Site *site = &quest->sites[cell];
    Sides exits = maze_exits(maze, cell) & ~(Sides)site->rubble;
    Senses senses = {some(site->landmark), some(exits), site->rubble, site->holes, site->seals};
    for (; exits; exits &= exits - 1) {
        Direction side = sides_first(exits);
        const Site *beyond = &quest->sites[maze_neighbour(maze, cell, side)];
        senses.snores |= beyond->sleeper ? side : 0;
        senses.sounds[direction_index(side)] = is_heard(beyond->landmark) ? beyond->landmark : 0;
    }
    const Feature *seal = ruins_find(quest, maze, FEATURE_SEAL, cell, (Direction)site->seals);
    if (seal) {
        senses.rune = quest->table.runes[seal_row(seal)];
        senses.copies = seal_copies(seal);
    }
    return senses;
}
