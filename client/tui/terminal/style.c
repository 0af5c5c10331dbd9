#include "client/tui/terminal/style.h"

#include <curses.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT = -1, BLACK_256 = 16, WHITE_256 = 231 };

typedef struct {
    short text, background;
} Colours;

static const struct {
    Colours rich;
    Colours basic;
    attr_t always;
    attr_t without_rich; /* It stands in for the colour on a terminal that lacks it. */
} STYLES[STYLE_COUNT] = {
    [STYLE_PLAIN] = {{DEFAULT, DEFAULT}, {DEFAULT, DEFAULT}},
    [STYLE_STRONG] = {{DEFAULT, DEFAULT}, {DEFAULT, DEFAULT}, A_BOLD},
    [STYLE_FAINT] = {{244, DEFAULT}, {DEFAULT, DEFAULT}, A_NORMAL, A_DIM},
    [STYLE_ACCENT] = {{33, DEFAULT}, {COLOR_CYAN, DEFAULT}, A_BOLD},
    [STYLE_GOOD] = {{34, DEFAULT}, {COLOR_GREEN, DEFAULT}, A_BOLD},
    [STYLE_WARNING] = {{166, DEFAULT}, {COLOR_RED, DEFAULT}, A_BOLD},
    [STYLE_WALL] = {{67, DEFAULT}, {DEFAULT, DEFAULT}},
    [STYLE_GOLD] = {{172, DEFAULT}, {COLOR_YELLOW, DEFAULT}, A_BOLD},
    [STYLE_GHOST] = {{135, DEFAULT}, {COLOR_MAGENTA, DEFAULT}, A_BOLD},
    [STYLE_QR] = {{WHITE_256, BLACK_256}, {COLOR_WHITE, COLOR_BLACK}},
    [STYLE_EXIT] = {{28, WHITE_256}, {COLOR_GREEN, DEFAULT}, A_BOLD | A_REVERSE},
    [STYLE_RED] = {{160, WHITE_256}, {COLOR_RED, DEFAULT}, A_BOLD | A_REVERSE},
    [STYLE_BLUE] = {{21, WHITE_256}, {COLOR_BLUE, DEFAULT}, A_BOLD | A_REVERSE},
    [STYLE_GREEN] = {{40, BLACK_256}, {COLOR_GREEN, DEFAULT}, A_BOLD | A_REVERSE},
    [STYLE_SILVER] = {{250, BLACK_256}, {DEFAULT, DEFAULT}, A_BOLD | A_REVERSE},
    [STYLE_AMBER] = {{214, BLACK_256}, {COLOR_YELLOW, DEFAULT}, A_BOLD | A_REVERSE},
    [STYLE_VIOLET] = {{93, WHITE_256}, {COLOR_MAGENTA, DEFAULT}, A_BOLD | A_REVERSE},
    [STYLE_SELECTED] = {{25, WHITE_256}, {DEFAULT, DEFAULT}, A_BOLD | A_REVERSE},
};

/* Mid tones carry black letters, and show on black or white. Green is left for the exit. */
static const short RICH_RACERS[] = {208, 39, 170, 178, 37, 203, 141, 106, 211, 74, 137, 246};
static const Colours BASIC_RACERS[] = {
    {COLOR_BLACK, COLOR_CYAN}, {COLOR_WHITE, COLOR_MAGENTA}, {COLOR_BLACK, COLOR_YELLOW},
    {COLOR_WHITE, COLOR_RED},  {COLOR_WHITE, COLOR_BLUE},
};

static struct {
    bool unicode;
    Attr styles[STYLE_COUNT];
    Attr racers[COUNT_OF(RICH_RACERS)];
    Attr trails[COUNT_OF(RICH_RACERS)];
    size_t racer_count; /* 0 without colour */
    short pairs;
} palette;

static Attr new_pair(Colours colours) {
    if (colours.text == DEFAULT && colours.background == DEFAULT)
        return A_NORMAL;
    init_pair(++palette.pairs, colours.text, colours.background);
    return (Attr)COLOR_PAIR(palette.pairs);
}

void style_init(void) {
    const char *no_colour = getenv("NO_COLOR");
    bool coloured = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
                    use_default_colors() == OK;
    bool rich = coloured && COLORS == 256;
    palette.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;

    for (Style style = 0; style < STYLE_COUNT; style++) {
        palette.styles[style] =
            (Attr)(STYLES[style].always | (rich ? 0 : STYLES[style].without_rich));
        if (coloured)
            palette.styles[style] |= new_pair(rich ? STYLES[style].rich : STYLES[style].basic);
    }
    if (coloured)
        palette.racer_count = rich ? COUNT_OF(RICH_RACERS) : COUNT_OF(BASIC_RACERS);
    for (size_t i = 0; i < palette.racer_count; i++) {
        Colours colours = rich ? (Colours){BLACK_256, RICH_RACERS[i]} : BASIC_RACERS[i];
        palette.racers[i] = new_pair(colours) | (rich ? A_BOLD : A_NORMAL);
        palette.trails[i] = new_pair((Colours){colours.background, DEFAULT});
    }
}

Attr attr(Style style) {
    return palette.styles[style];
}

Attr attr_of_racer(uint32_t colour, bool is_you) {
    if (palette.racer_count == 0)
        return is_you ? A_BOLD | A_REVERSE : A_BOLD;
    return palette.racers[colour % palette.racer_count];
}

Attr attr_of_trail(uint32_t colour) {
    return palette.racer_count ? palette.trails[colour % palette.racer_count] : A_NORMAL;
}

Attr attr_of_rival(uint32_t colour) {
    return attr_of_trail(colour) | A_BOLD;
}

Attr attr_underlined(Attr plain) {
    return plain | A_UNDERLINE;
}

bool style_is_unicode(void) {
    return palette.unicode;
}
