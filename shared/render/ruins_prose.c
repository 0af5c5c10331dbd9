#include "render/ruins_prose.h"

#include "render/prose.h"

static const char *const COPIES[RUNE_MOST_COPIES + 1] = {"no", "one", "two", "three"};

static void say_of_each(Sides sides, const char *sentence, Buffer *out) {
    for (; sides; sides &= sides - 1)
        prose_say(out, sentence, direction_name(sides_first(sides)), "");
}

static void say_runes(const Senses *senses, const char *sentence, Buffer *out) {
    if (!senses->seal)
        return;
    Buffer runes = {0};
    buffer_printf(&runes, "%s %s rune%s", COPIES[senses->copies], RUNE_NAMES[senses->rune],
                  senses->copies > 1 ? "s" : "");
    prose_say(out, sentence, direction_name((Direction)senses->seal), buffer_text(&runes));
    buffer_free(&runes);
}

void ruins_prose_senses(const Senses *senses, Buffer *out) {
    say_of_each(senses->rubble, "A passage once led $1, but it has fallen in.", out);
    say_of_each(senses->holes, "The way $1 is a fresh hole in the wall, on no map.", out);
    say_runes(senses, "A sealed door bars the way $1. It bears $2, above six coloured stones.",
              out);
    say_of_each(senses->snores, "Beware! Something huge is snoring in the room to the $1.", out);
}

void ruins_prose_report(const Senses *senses, Buffer *out) {
    uint32_t landmark = senses->landmark.value;
    prose_report(
        &(Whereabouts){landmark ? LANDMARK_NAMES[landmark - 1] : NULL, senses->exits.value}, out);
    for (Sides sides = ALL_SIDES; sides; sides &= sides - 1) {
        uint8_t heard = senses->sounds[direction_index(sides_first(sides))];
        if (heard)
            prose_say(out, "I hear the $2 $1.", direction_name(sides_first(sides)),
                      LANDMARK_NAMES[heard - 1]);
    }
    say_of_each(senses->rubble, "The way $1 has fallen in.", out);
    say_of_each(senses->holes, "The way $1 is a new hole.", out);
    say_of_each(senses->snores, "Something snores $1.", out);
    say_runes(senses, "The door $1 has $2.", out);
}
