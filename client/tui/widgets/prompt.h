/* A question on the bottom row: a line of text to type, or a choice by one key. */
#pragma once

#include "base/name.h"
#include "client/tui/terminal/draw.h"
#include "client/tui/terminal/keys.h"

typedef enum { PROMPT_TEXT, PROMPT_SECRET, PROMPT_ONE_KEY, PROMPT_YES_OR_NO } PromptKind;

/* All zeroes is no question. */
typedef struct {
    PromptKind kind;
    char question[NAME_SIZE + 64]; /* empty for none */
    size_t max_bytes;
    char text[CHAT_MAX_BYTES + 1];
} Prompt;

typedef enum { PROMPT_KEY_IGNORED, PROMPT_KEY_USED, PROMPT_ANSWERED } PromptResult;

/* Arrows are ignored, so that a racer can steer while typing. An answer closes the prompt and stays
 * in `text`. A yes-or-no question is answered only by yes: any other key just closes it. */
PromptResult prompt_press(Prompt *prompt, Key key, Action action);

/* Adds as much as fits to a line that is being typed. It never answers a question. */
void prompt_paste(Prompt *prompt, const char *text);

static inline bool prompt_is_open(const Prompt *prompt) {
    return prompt->question[0] != '\0';
}

/* Draws on the bottom row of `screen`, and on those above if the question needs them. */
void prompt_draw(const Prompt *prompt, Rect screen);
