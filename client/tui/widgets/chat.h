/* The last lines of a room's talk and news. */
#pragma once

#include "base/name.h"
#include "client/tui/terminal/draw.h"

enum { CHAT_LINES_KEPT = 50 };

/* All zeroes is an empty log. */
typedef struct {
    struct {
        char text[NAME_SIZE + CHAT_MAX_BYTES + sizeof " (bot): "];
        bool is_news;
    } lines[CHAT_LINES_KEPT];
    size_t count;       /* of all ever added */
    Millis fresh_until; /* 0 once the newest line has been drawn */
} ChatLog;

/* A line that someone said. Bots are labelled. */
void chat_add(ChatLog *log, const Chat *chat, const RoomInfo *room, Millis now);

/* A line from the game itself. */
void chat_add_news(ChatLog *log, const char *text);

/* The newest line, for a few seconds, if the screen has had no place for it. Otherwise NULL. */
const char *chat_unseen(const ChatLog *log, Millis now);

/* How many rows the newest line that someone said takes. */
int chat_newest_rows(const ChatLog *log, int width);

/* The newest lines that fit, ending on the bottom row. */
void chat_draw(ChatLog *log, Rect area, bool with_news);
