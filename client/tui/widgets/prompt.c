#include "client/tui/widgets/prompt.h"

#include <string.h>

#include "base/text.h"

enum { CLEAR_LINE = 'U' & 0x1F, LEAST_TYPING_COLUMNS = 12 };

static void append(Prompt *prompt, const char *text) {
    size_t length = strlen(prompt->text);
    if (length < prompt->max_bytes)
        text_copy(prompt->text + length, prompt->max_bytes - length + 1, text);
}

static void edit(Prompt *prompt, Key key) {
    size_t length = strlen(prompt->text);
    if (key == CLEAR_LINE) {
        prompt->text[0] = '\0';
    } else if (key == K_BACKSPACE && length > 0) {
        text_copy(prompt->text, length, prompt->text);
    } else if (key_is_text(key)) {
        char typed[5];
        key_to_text(key, typed);
        append(prompt, typed);
    }
}

static bool takes_line(const Prompt *prompt) {
    return prompt_is_open(prompt) && (prompt->kind == PROMPT_TEXT || prompt->kind == PROMPT_SECRET);
}

void prompt_paste(Prompt *prompt, const char *text) {
    if (takes_line(prompt))
        append(prompt, text);
}

PromptResult prompt_press(Prompt *prompt, Key key, Action action) {
    if (!prompt_is_open(prompt))
        return PROMPT_KEY_IGNORED;
    if (key == K_ESCAPE) {
        *prompt = (Prompt){0};
        return PROMPT_KEY_USED;
    }
    if (prompt->kind == PROMPT_YES_OR_NO) {
        *prompt = (Prompt){0};
        /* The key that asked does not confirm, since f, c and q are easy to hit beside WASD. */
        if (key_in_latin(key) == 'y' || key == K_ENTER)
            return PROMPT_ANSWERED;
        /* A steering key still steers, so that asking by mistake does not also cost a turn. */
        return action > ACTION_RIGHT ? PROMPT_KEY_USED : PROMPT_KEY_IGNORED;
    }
    if (key >= K_UP)
        return PROMPT_KEY_IGNORED;
    edit(prompt, prompt->kind == PROMPT_ONE_KEY ? key_in_latin(key) : key);
    if (key != K_ENTER && prompt->kind != PROMPT_ONE_KEY)
        return PROMPT_KEY_USED;
    prompt->question[0] = '\0';
    return PROMPT_ANSWERED;
}

void prompt_draw(const Prompt *prompt, Rect screen) {
    bool typed = takes_line(prompt);
    int question_width = text_width(prompt->question) + 1;
    bool shares_row = typed && question_width + LEAST_TYPING_COLUMNS <= screen.width;
    int rows = paragraph_rows(prompt->question, screen.width) + (typed && !shares_row);
    Rect area = rect_cut_bottom(&screen, rows);
    Pen pen = {area.x, area.y + area.height - 1, area.width};
    draw_clear(area);
    draw_paragraph(&area, attr(STYLE_ACCENT), prompt->question);
    if (!typed)
        return;

    pen_skip(&pen, shares_row ? question_width : 0);
    const char *tail = prompt->text;
    while (*tail && text_width(tail) >= pen.width)
        text_next(&tail);
    if (prompt->kind == PROMPT_SECRET)
        pen_repeat(&pen, attr(STYLE_PLAIN), "*", text_width(tail));
    else
        pen_write(&pen, attr(STYLE_PLAIN), tail);
    pen_write(&pen, attr(STYLE_SELECTED), " ");
}
