#include "client/tui/story.h"

#include <string.h>

#include "base/text.h"

static bool is_worth_keeping(const Scene *scene) {
    return strcmp(scene->event, TURN_NAMES[TURN_FOUND_KEY]) == 0 ||
           strcmp(scene->event, TURN_NAMES[TURN_CAUGHT]) == 0;
}

/* Several steps in a row would otherwise hurry past the news of a key. */
static void leave_room(Story *story) {
    if (story->feat[0])
        chat_add_news(&story->past, story->feat);
    chat_add_news(&story->past, story->text);
    story->feat[0] = '\0';
}

void story_add_scene(Story *story, const Scene *scene) {
    if (story->text[0] && strncmp(story->text, scene->text, sizeof story->text - 1) != 0)
        leave_room(story);
    if (is_worth_keeping(scene))
        text_copy(story->feat, sizeof story->feat, scene->news);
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
