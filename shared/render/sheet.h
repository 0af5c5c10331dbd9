/* The navigator's sheet for the ruins: the words and the table of runes that go with the map. */
#pragma once

#include "render/render.h"

/* Appends what follows the map and its legend in a text. */
void sheet_write_text(const Picture *picture, Buffer *out);

/* Opens an SVG page and writes all but the map. It leaves a group open whose unit is one cell. */
void sheet_open_svg(const Picture *picture, Buffer *out);
