#include "client/tui/widgets/prompt.h"

#include <string.h>

#include "base/text.h"

enum { CLEAR_LINE = 'U' & 0x1F, LEAST_TYPING_COLUMNS = 12 };

/* The prompt closes first, so that the answer can open another. */
static void answer(Prompt *prompt, App *app) {
    Prompt answered = *prompt;
    *prompt = (Prompt){0};
    answered.on_answer(app, answered.text);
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
        if (length + strlen(typed) <= prompt->max_bytes)
            memcpy(prompt->text + length, typed, strlen(typed) + 1);
    }
}

bool prompt_press(Prompt *prompt, App *app, Key key, Action action) {
    if (!prompt_is_open(prompt))
        return false;
    if (key == K_ESCAPE) {
        *prompt = (Prompt){0};
        return true;
    }
    if (prompt->kind == PROMPT_YES_OR_NO) {
        /* Not the asking key again: f, c and q lie beside WASD, where a finger can stray. */
        bool yes = key == 'y' || key == 'Y' || key == K_ENTER;
        if (yes)
            answer(prompt, app);
        else
            *prompt = (Prompt){0};
        return yes || action > ACTION_RIGHT; /* A slip of the finger must not cost a turn too. */
    }
    if (key >= K_UP)
        return false;
    if (key != K_ENTER)
        edit(prompt, key);
    if (key == K_ENTER || prompt->kind == PROMPT_ONE_KEY)
        answer(prompt, app);
    return true;
}

void prompt_draw(const Prompt *prompt, Rect screen) {
    bool typed = prompt->kind == PROMPT_TEXT || prompt->kind == PROMPT_SECRET;
    int asking = text_width(prompt->question) + 1;
    bool shares_row = typed && asking + LEAST_TYPING_COLUMNS <= screen.width;
    int rows = paragraph_rows(prompt->question, screen.width) + (typed && !shares_row);
    Rect area = rect_cut_bottom(&screen, rows);
    Pen pen = {area.x, area.y + area.height - 1, area.width};
    draw_clear(area);
    draw_paragraph(&area, attr(STYLE_ACCENT), prompt->question);
    if (!typed)
        return;

    pen_skip(&pen, shares_row ? asking : 0);
    const char *tail = prompt->text;
    while (*tail && text_width(tail) >= pen.room)
        text_next(&tail);
    if (prompt->kind == PROMPT_SECRET)
        pen_repeat(&pen, attr(STYLE_PLAIN), "*", text_width(tail));
    else
        pen_write(&pen, attr(STYLE_PLAIN), tail);
    pen_write(&pen, attr(STYLE_SELECTED), " ");
}
