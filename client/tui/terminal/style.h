/* Colours and characters, for whatever the terminal can show. Colour only ever repeats what a
 * letter or a shape already says, and none depends on the background being dark. */
#pragma once

#include "game/quest/names.h"

/* Curses attributes with a colour pair. */
typedef uint32_t Attr;

typedef enum {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_ACCENT,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_WALL,
    STYLE_EXIT,
    STYLE_SELECTED,
    STYLE_GOLD,
    STYLE_GHOST,
    STYLE_QR,
    /* In the order of Colour. */
    STYLE_RED,
    STYLE_BLUE,
    STYLE_GREEN,
    STYLE_SILVER,
    STYLE_AMBER,
    STYLE_VIOLET,
    STYLE_COUNT
} Style;

/* Call once curses has started. Honours NO_COLOR and the locale. */
void style_init(void);

Attr attr(Style style);

static inline Attr attr_of_colour(Colour colour) {
    return attr((Style)(STYLE_RED + colour));
}

Attr attr_of_racer(uint32_t colour, bool is_you);
Attr attr_of_trail(uint32_t colour);

/* A racer's colour as a letter's own, with no background. */
Attr attr_of_rival(uint32_t colour);
Attr attr_underlined(Attr plain);

bool style_is_unicode(void);

static inline const char *glyph(const char *unicode, const char *ascii) {
    return style_is_unicode() ? unicode : ascii;
}
