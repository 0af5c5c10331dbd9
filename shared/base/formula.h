/* An apostrophe keeps a spreadsheet from taking a cell's text for a formula. */
#pragma once

#include "base/buffer.h"

/* Appends the text with the apostrophes that it needs. */
void formula_escape(const char *text, Buffer *out);

/* Takes those apostrophes out again. */
void formula_unescape(char *text);
