/* The last lines of a room's talk and news. */
#pragma once

#include "base/name.h"
#include "client/tui/draw.h"

enum { CHAT_LINES_KEPT = 50 };

/* All zeroes is an empty log. */
typedef struct {
    struct {
        char text[NAME_SIZE + CHAT_MAX_BYTES + 2];
        bool is_news;
    } lines[CHAT_LINES_KEPT];
    size_t count; /* of all ever added */
} ChatLog;

/* `speaker` is NULL for news from the game itself. */
void chat_add(ChatLog *log, const char *speaker, const char *text);

/* The newest lines that fit, ending on the bottom row. */
void chat_draw(const ChatLog *log, Rect area, bool with_news);
