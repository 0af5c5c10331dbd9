#include "client/tui/widgets/transcript.h"

#include <string.h>

#include "base/text.h"

static bool is_worth_keeping(const Scene *scene) {
    return strcmp(scene->event, TURN_NAMES[TURN_FOUND_KEY]) == 0 ||
           strcmp(scene->event, TURN_NAMES[TURN_CAUGHT]) == 0;
}

/* Notable news goes into the log, or several quick steps would hide it at once. */
static void leave_room(Transcript *transcript) {
    if (transcript->notable[0])
        chat_add_news(&transcript->past, transcript->notable);
    chat_add_news(&transcript->past, transcript->text);
    transcript->notable[0] = '\0';
}

void transcript_add_scene(Transcript *transcript, const Scene *scene) {
    if (transcript->text[0] &&
        strncmp(transcript->text, scene->text, sizeof transcript->text - 1) != 0)
        leave_room(transcript);
    if (is_worth_keeping(scene))
        text_copy(transcript->notable, sizeof transcript->notable, scene->news);
    transcript_answer(transcript, scene->news);
    text_copy(transcript->text, sizeof transcript->text, scene->text);
    text_copy(transcript->now, sizeof transcript->now, scene->now);
}

void transcript_answer(Transcript *transcript, const char *sentence) {
    text_copy(transcript->news, sizeof transcript->news, sentence);
}

/* Where there is not room for all, the prose gives way to the news and the warnings. */
void transcript_draw(Transcript *transcript, Rect area) {
    int news_rows = paragraph_rows(transcript->news, area.width);
    Rect now = rect_cut_bottom(&area, paragraph_rows(transcript->now, area.width));
    Rect text = rect_cut_bottom(
        &area, clamp_int(paragraph_rows(transcript->text, area.width), 0, area.height - news_rows));
    Rect news = rect_cut_bottom(&area, news_rows);
    draw_paragraph(&news, attr(STYLE_ACCENT), transcript->news);
    draw_paragraph(&text, attr(STYLE_PLAIN), transcript->text);
    draw_paragraph(&now, attr(STYLE_WARNING), transcript->now);
    rect_cut_bottom(&area, 1);
    chat_draw_unmarked(&transcript->past, area);
}
