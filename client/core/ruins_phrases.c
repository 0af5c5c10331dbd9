#include "client/core/ruins_phrases.h"

#include <string.h>

#include "client/core/chat_word.h"

/* What the directions in a clause are about. Those of a denial, as in "no hole east", are dropped.
 */
typedef enum { UNKNOWN, EXITS, SOUND, RUBBLE, HOLE, SNORE, SEAL, DENIAL, TOPIC_COUNT } Topic;

static const struct {
    const char *word;
    Topic topic;
} TOPICS[] = {
    {"exit", EXITS},    {"exits", EXITS},   {"hear", SOUND},     {"heard", SOUND},
    {"rubble", RUBBLE}, {"fallen", RUBBLE}, {"blocked", RUBBLE}, {"collapsed", RUBBLE},
    {"caved", RUBBLE},  {"hole", HOLE},     {"holes", HOLE},     {"snore", SNORE},
    {"snores", SNORE},  {"snoring", SNORE}, {"sleeper", SNORE},  {"sleeping", SNORE},
    {"door", SEAL},     {"sealed", SEAL},   {"no", DENIAL},      {"not", DENIAL},
    {"isn't", DENIAL},  {"can't", DENIAL},  {"cannot", DENIAL},  {"nothing", DENIAL},
    {"open", DENIAL},   {"gone", DENIAL},   {"dug", DENIAL},     {"wall", DENIAL},
};

typedef struct {
    Senses *told;
    Sides found[TOPIC_COUNT];
    Topic topic;
    bool is_carried; /* The topic is the last clause's, as it is for "east" in "exits north, east".
                      */
    Sides sides;
    uint8_t heard;
} Reading;

static void end_clause(Reading *reading) {
    reading->found[reading->topic] |= reading->sides;
    for (Sides sides = reading->topic == SOUND ? reading->sides : 0; sides; sides &= sides - 1)
        reading->told->sounds[direction_index(sides_first(sides))] = reading->heard;
    reading->sides = 0;
    reading->is_carried = true;
}

/* A topic comes before its directions, as in "rubble north", or after, as in "north is blocked". */
static void take_topic(Reading *reading, Topic topic) {
    bool has_own = reading->topic != UNKNOWN && !reading->is_carried;
    if (has_own && reading->topic == DENIAL)
        return;
    if (has_own && reading->sides && topic != DENIAL)
        end_clause(reading);
    reading->topic = topic;
    reading->is_carried = false;
}

static void take_place(Reading *reading, Optional place, bool is_here) {
    if (reading->topic != SOUND || is_here) {
        reading->told->landmark = place;
        return;
    }
    end_clause(reading);
    reading->heard = (uint8_t)place.value;
}

static int rune_named(Word word) {
    static const char *const PLURALS[RUNE_KINDS] = {"suns",  "moons",  "eyes",   "fishes",
                                                    "hands", "crowns", "snakes", "leaves"};
    int rune = WORD_FIND(word, RUNE_NAMES);
    return rune >= 0 ? rune : WORD_FIND(word, PLURALS);
}

/* The number is the one just before the rune's name, or else the first one after it. */
static void read_runes(const char *text, Senses *told) {
    int rune = -1;
    uint32_t copies = 0;
    for (Word word; (rune < 0 || !copies) && (word = word_next(&text)).text[0];) {
        if (rune_named(word) >= 0)
            rune = rune_named(word);
        else if (!word_to_count(word, &copies))
            copies = 0;
    }
    if (rune >= 0 && copies <= RUNE_MOST_COPIES) {
        told->rune = (uint32_t)rune;
        told->copies = copies;
    }
}

static bool starts_with_verb(const char *text) {
    Word word = word_next(&text);
    return word_is(word, "is") || word_is(word, "has");
}

bool phrase_read_report(const char *text, Senses *told) {
    *told = (Senses){0};
    read_runes(text, told);
    Reading reading = {told};
    bool is_here = false;
    for (Word word, before = {""}; (word = word_next(&text)).text[0]; before = word) {
        Optional place = word_place(word, before, text);
        int topic = WORD_FIND(word, TOPICS);
        Sides way = word_way(word).value;
        bool ends_sentence = strchr(".;!?", word.text[0]);
        if (ends_sentence || word_is(word, ",") || word_is(word, "but") ||
            (way && reading.sides && reading.topic && starts_with_verb(text)))
            end_clause(&reading);
        if (topic >= 0)
            take_topic(&reading, TOPICS[topic].topic);
        else if (place.set)
            take_place(&reading, place, is_here);
        reading.sides |= way;
        reading.topic = ends_sentence ? UNKNOWN : reading.topic;
        is_here = word_is(word, "at") || (is_here && word_is_filler(word));
    }
    end_clause(&reading);
    const Sides *found = reading.found;
    told->rubble = found[RUBBLE];
    told->holes = found[HOLE];
    told->snores = found[SNORE];
    told->seal = found[SEAL];
    if (found[EXITS])
        told->exits = some((found[EXITS] | told->holes | told->seal) & ~told->rubble);
    return told->landmark.set || told->exits.set || told->copies || senses_have_news(told) ||
           (found[SOUND] && reading.heard);
}

static const char *read_act(const char *text, Act *act) {
    static const struct {
        const char *word, *verb;
    } VERBS[] = {{"dig", "dig"}, {"throw", "lure"}, {"bone", "lure"}, {"lure", "lure"}};
    static const char *const FILLERS[] = {"press", "push", "try", "stone",   "one",    "it",
                                          "is",    "it's", "yes", "through", "rubble", "your"};
    *act = (Act){0};
    for (Word word; !word_ends_order(word = word_next(&text)) || word_is(word, "then") ||
                    word_is(word, ",");) {
        int verb = WORD_FIND(word, VERBS), stone = WORD_FIND(word, COLOUR_NAMES);
        if (word_ends_order(word) && act->verb)
            break;
        if (stone >= 0)
            *act = (Act){"press", COLOUR_NAMES[stone]};
        else if (verb >= 0)
            *act = (Act){VERBS[verb].verb, .direction = act->direction};
        else if (word_way(word).value && act->verb && !act->stone && !act->direction)
            act->direction = word_way(word).value;
        else if (!word_ends_order(word) && !word_is_filler(word) && WORD_FIND(word, FILLERS) < 0)
            return NULL;
    }
    return act->verb ? text : NULL;
}

static bool names_two_stones(const char *text) {
    uint32_t stones = 0;
    for (Word word; (word = word_next(&text)).text[0];) {
        int stone = WORD_FIND(word, COLOUR_NAMES);
        stones |= stone >= 0 ? 1U << stone : 0;
    }
    return stones & (stones - 1);
}

const char *phrase_find_act(const char *text, Act *act) {
    const char *rest = read_act(text, act);
    for (const char *at = text; !rest && *(at += strcspn(at, ".!?")) != '\0';)
        rest = read_act(++at, act);
    return names_two_stones(text) ? NULL : rest;
}
