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
    size_t count;       /* It counts every line ever added. */
    Millis fresh_until; /* 0 once the newest line has been drawn */
} ChatLog;

/* Adds a line that someone said. Bots are labelled. */
void chat_add(ChatLog *log, const Chat *chat, const RoomInfo *room, Millis now);

/* Adds a line from the game itself. */
void chat_add_news(ChatLog *log, const char *text);

/* Returns the newest line that someone said, if it is a few seconds old and was never drawn. */
const char *chat_unseen(const ChatLog *log, Millis now);

/* Returns the height of the newest line that someone said. */
int chat_newest_rows(const ChatLog *log, int width);

/* Draws the newest lines that fit, ending on the bottom row. News has a mark in a margin that no
 * player's text can reach, so that nobody can fake it. */
void chat_draw(ChatLog *log, Rect area, bool with_news);

/* Draws a log that has only news, and so needs no marks. */
void chat_draw_unmarked(ChatLog *log, Rect area);
