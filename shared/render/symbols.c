#include "render/symbols.h"

#include <ctype.h>

static char capital(const char *word) {
    return (char)toupper((unsigned char)word[0]);
}

MapSymbol symbol_of_site(const Site *site, uint32_t beat) {
    if (site->sleeper)
        return (MapSymbol){"zZz"};
    if (site->monster)
        return site->beats >> beat & 1 ? (MapSymbol){">M<"} : (MapSymbol){" ~ "};
    if (site->key)
        return (MapSymbol){{'o', '-', capital(COLOUR_NAMES[site->key - 1])}};
    if (!site->landmark)
        return (MapSymbol){""};
    const char *name = LANDMARK_NAMES[site->landmark - 1];
    return (MapSymbol){{capital(name), name[1], name[2]}};
}

MapSymbol symbol_of_beats(const Site *site) {
    char first = 0, last = 0;
    for (uint32_t beat = 0; beat < BEATS; beat++) {
        if (site->beats >> beat & 1) {
            last = (char)('1' + beat);
            first = (char)(first ? first : last);
        }
    }
    return first == last ? (MapSymbol){{'(', first, ')'}} : (MapSymbol){{first, ',', last}};
}

MapSymbol symbol_of_barrier(Colour colour, Colour open) {
    return (MapSymbol){
        {(char)(colour == open ? COLOUR_NAMES[colour][0] : capital(COLOUR_NAMES[colour]))}};
}

MapSymbol symbol_of_obstacle(const Site *site, Direction side) {
    if (site->seals & side)
        return (MapSymbol){"#"};
    if (site->rubble & side)
        return (MapSymbol){"x"};
    return site->holes & side ? (MapSymbol){"o"} : (MapSymbol){""};
}

static bool is_first_of_its_name(const Quest *quest, const Feature *feature) {
    const Feature *first = quest->features;
    while (first->kind != feature->kind || first->which != feature->which)
        first++;
    return first == feature;
}

/* The ruins list only what is on the map, which differs from level to level. */
static void explain_ruins(const Quest *quest, Buffer *out) {
    static const char *const LINES[FEATURE_KINDS] = {
        [FEATURE_MONSTER] = "(1) 2,6  a guard is in the room on these beats\n",
        [FEATURE_SEAL] = "#        a sealed door\n",
        [FEATURE_RUBBLE] = "x        rubble\n",
        [FEATURE_HOLE] = "o        a hole in a wall\n",
        [FEATURE_SLEEPER] = "zZz      a sleeper\n",
    };
    unsigned kinds = 0;
    for (size_t i = 0; i < quest->feature_count; i++)
        kinds |= 1U << quest->features[i].kind;
    for (FeatureKind kind = FEATURE_MONSTER; kind < FEATURE_KINDS; kind++)
        buffer_add_text(out, kinds >> kind & 1 ? LINES[kind] : "");
}

void symbols_write_legend(const Quest *quest, Buffer *out) {
    enum { LANDMARKS_A_LINE = 4 };
    if (quest->level)
        explain_ruins(quest, out);
    else
        buffer_add_text(out, "R B G S  red, blue, green and silver doors; o-R is the red key\n"
                             "a V      amber gates, which start open, and violet ones\n"
                             ">M< ~    a monster and its patrol\n");
    buffer_add_text(out, "E        the treasure");
    size_t listed = 0;
    for (const Feature *feature = quest->features; feature < quest->features + quest->feature_count;
         feature++)
        if (feature->kind == FEATURE_LANDMARK &&
            (!quest->level || is_first_of_its_name(quest, feature)))
            buffer_printf(out, "%s%s %s", listed++ % LANDMARKS_A_LINE ? ", " : "\n",
                          symbol_of_site(&quest->sites[feature->cell], 0).text,
                          feature_name(feature));
    buffer_add_text(out, "\n");
}
