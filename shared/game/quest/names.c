#include "game/quest/names.h"

const char *const COLOUR_NAMES[COLOUR_COUNT] = {"red",    "blue",  "green",
                                                "silver", "amber", "violet"};

const char *const LANDMARK_NAMES[LANDMARK_KINDS] = {
    "entrance",  "altar",     "anvil",    "barrel",     "beehive", "bell",     "boat",
    "brazier",   "cage",      "cauldron", "chandelier", "clock",   "coffin",   "crystal",
    "drum",      "easel",     "fountain", "furnace",    "globe",   "gong",     "hammock",
    "harp",      "hourglass", "idol",     "kiln",       "ladder",  "lectern",  "loom",
    "millstone", "mirror",    "mosaic",   "nest",       "obelisk", "organ",    "pendulum",
    "pool",      "skeleton",  "sphinx",   "statue",     "sundial", "tapestry", "telescope",
    "throne",    "tree",      "urn",      "wagon",      "well",    "windlass",
};

const char *const MONSTER_NAMES[MONSTER_KINDS] = {
    "minotaur", "ogre",  "basilisk", "wraith", "troll",  "hound",
    "golem",    "harpy", "spider",   "ghoul",  "wyvern", "mummy",
};

const char *const GATE_WORD_NAMES[GATE_WORDS] = {
    "acorn", "bramble", "comet",   "dusk",    "ember",    "falcon", "garnet", "heron",
    "ivy",   "juniper", "kestrel", "lantern", "marigold", "nettle", "otter",  "plum",
};

const char *const RUNE_NAMES[RUNE_KINDS] = {"sun",  "moon",  "eye",   "fish",
                                            "hand", "crown", "snake", "leaf"};
