/* A question on the bottom row: a line of text to type, or a choice by one key. */
#pragma once

#include "base/name.h"
#include "client/tui/terminal/draw.h"
#include "client/tui/terminal/keys.h"

typedef struct App App;

typedef enum { PROMPT_TEXT, PROMPT_SECRET, PROMPT_ONE_KEY, PROMPT_YES_OR_NO } PromptKind;

/* All zeroes is no question. */
typedef struct {
    PromptKind kind;
    char question[NAME_SIZE + 64]; /* empty for none */
    /* Gets the line, or the key as text. A yes-or-no question calls it only for yes. */
    void (*on_answer)(App *app, const char *text);
    size_t max_bytes;
    char text[CHAT_MAX_BYTES + 1];
} Prompt;

/* Returns whether the key was used up. Arrows are not, so a racer can steer while typing. */
bool prompt_press(Prompt *prompt, App *app, Key key, Action action);

static inline bool prompt_is_open(const Prompt *prompt) {
    return prompt->question[0] != '\0';
}

/* On the bottom row of `screen`, and on those above if the question needs them. */
void prompt_draw(const Prompt *prompt, Rect screen);
