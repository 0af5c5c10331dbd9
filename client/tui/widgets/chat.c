#include "client/tui/widgets/chat.h"

#include <stdio.h>

enum { FRESH_MS = 5000, MARGIN = 2 };

static void add_line(ChatLog *log, const char *speaker, const char *joint, const char *text) {
    size_t index = log->count++ % CHAT_LINES_KEPT;
    log->lines[index].is_news = !*speaker;
    snprintf(log->lines[index].text, sizeof log->lines[index].text, "%s%s%s", speaker, joint, text);
}

void chat_add(ChatLog *log, const Chat *chat, const RoomInfo *room, Millis now) {
    bool by_bot = false;
    for (uint32_t i = 0; room && i < room->seats_count; i++)
        by_bot |= room->seats[i].badge.player == chat->player && room->seats[i].badge.bot;
    add_line(log, chat->name, by_bot ? " (bot): " : ": ", chat->text);
    log->fresh_until = now + FRESH_MS;
}

void chat_add_news(ChatLog *log, const char *text) {
    add_line(log, "", "", text);
}

static const char *newest_said(const ChatLog *log) {
    for (size_t age = 0; age < log->count && age < CHAT_LINES_KEPT; age++) {
        size_t index = (log->count - 1 - age) % CHAT_LINES_KEPT;
        if (!log->lines[index].is_news)
            return log->lines[index].text;
    }
    return NULL;
}

const char *chat_unseen(const ChatLog *log, Millis now) {
    return now < log->fresh_until ? newest_said(log) : NULL;
}

int chat_newest_rows(const ChatLog *log, int width) {
    const char *text = newest_said(log);
    return text ? paragraph_rows(text, width) : 0;
}

static void draw_lines(ChatLog *log, Rect area, bool with_news, int margin) {
    int height = area.height;
    if (height > 0)
        log->fresh_until = 0;
    for (size_t age = 0; age < log->count && age < CHAT_LINES_KEPT; age++) {
        size_t index = (log->count - 1 - age) % CHAT_LINES_KEPT;
        bool is_news = log->lines[index].is_news;
        if (is_news && !with_news)
            continue;
        int rows = paragraph_rows(log->lines[index].text, area.width - margin);
        if (rows > area.height && area.height < height)
            break; /* Only the newest line is worth showing in part. */
        Rect place = rect_cut_bottom(&area, rows), mark = rect_cut_left(&place, margin);
        draw_line(&mark, attr(STYLE_ACCENT), is_news ? glyph("•", "*") : "");
        draw_paragraph(&place, attr(is_news ? STYLE_FAINT : STYLE_PLAIN), log->lines[index].text);
    }
}

void chat_draw(ChatLog *log, Rect area, bool with_news) {
    draw_lines(log, area, with_news, with_news ? MARGIN : 0);
}

void chat_draw_unmarked(ChatLog *log, Rect area) {
    draw_lines(log, area, true, 0);
}
