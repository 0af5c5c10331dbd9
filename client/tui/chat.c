#include "client/tui/chat.h"

#include <stdio.h>

void chat_add(ChatLog *log, const char *speaker, const char *text) {
    size_t index = log->count++ % CHAT_LINES_KEPT;
    log->lines[index].is_news = !speaker;
    snprintf(log->lines[index].text, sizeof log->lines[index].text, "%s%s%s",
             speaker ? speaker : "", speaker ? ": " : "", text);
}

void chat_draw(const ChatLog *log, Rect area, bool with_news) {
    int height = area.height;
    for (size_t age = 0; age < log->count && age < CHAT_LINES_KEPT; age++) {
        size_t index = (log->count - 1 - age) % CHAT_LINES_KEPT;
        if (log->lines[index].is_news && !with_news)
            continue;
        int rows = paragraph_rows(log->lines[index].text, area.width);
        if (rows > area.height && area.height < height)
            break; /* Only the newest line is worth showing in part. */
        Rect place = rect_cut_bottom(&area, rows);
        draw_paragraph(&place, ink(log->lines[index].is_news ? STYLE_FAINT : STYLE_PLAIN),
                       log->lines[index].text);
    }
}
