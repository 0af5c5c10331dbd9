#include "client/tui/story.h"

#include <string.h>

#include "base/text.h"

void story_add_scene(Story *story, const Scene *scene) {
    if (story->text[0] && strncmp(story->text, scene->text, sizeof story->text - 1) != 0)
        chat_add_news(&story->past, story->text);
    story_answer(story, scene->news);
    text_copy(story->text, sizeof story->text, scene->text);
    text_copy(story->now, sizeof story->now, scene->now);
}

void story_answer(Story *story, const char *sentence) {
    text_copy(story->news, sizeof story->news, sentence);
}

/* Where there is not room for all, the prose gives way to the news and the warnings. */
void story_draw(Story *story, Rect area) {
    int news_rows = paragraph_rows(story->news, area.width);
    Rect now = rect_cut_bottom(&area, paragraph_rows(story->now, area.width));
    Rect text = rect_cut_bottom(
        &area, clamp_int(paragraph_rows(story->text, area.width), 0, area.height - news_rows));
    Rect news = rect_cut_bottom(&area, news_rows);
    draw_paragraph(&news, ink(STYLE_ACCENT), story->news);
    draw_paragraph(&text, ink(STYLE_PLAIN), story->text);
    draw_paragraph(&now, ink(STYLE_WARNING), story->now);
    rect_cut_bottom(&area, 1);
    chat_draw(&story->past, area, true);
}
