#include "render/symbols.h"

#include <ctype.h>

static char capital(const char *word) {
    return (char)toupper((unsigned char)word[0]);
}

MapSymbol symbol_of_site(const Site *site, uint32_t beat) {
    if (site->monster)
        return site->beats >> beat & 1 ? (MapSymbol){">M<"} : (MapSymbol){" ~ "};
    if (site->key)
        return (MapSymbol){{'o', '-', capital(COLOUR_NAMES[site->key - 1])}};
    if (!site->landmark)
        return (MapSymbol){""};
    const char *name = LANDMARK_NAMES[site->landmark - 1];
    return (MapSymbol){{capital(name), name[1], name[2]}};
}

MapSymbol symbol_of_barrier(Colour colour, Colour open) {
    return (MapSymbol){
        {(char)(colour == open ? COLOUR_NAMES[colour][0] : capital(COLOUR_NAMES[colour]))}};
}

void symbols_write_legend(const Quest *quest, Buffer *out) {
    enum { LANDMARKS_A_LINE = 4 };
    buffer_add_text(out, "R B G S  red, blue, green and silver doors; o-R is the red key\n"
                         "a V      amber gates, which start open, and violet ones\n"
                         ">M< ~    a monster and its patrol\n"
                         "E        the treasure");
    size_t listed = 0;
    for (const Feature *feature = quest->features; feature < quest->features + quest->feature_count;
         feature++)
        if (feature->kind == FEATURE_LANDMARK)
            buffer_printf(out, "%s%s %s", listed++ % LANDMARKS_A_LINE ? ", " : "\n",
                          symbol_of_site(&quest->sites[feature->cell], 0).text,
                          feature_name(feature));
    buffer_add_text(out, "\n");
}
