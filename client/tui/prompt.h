/* A question on the bottom row: a line of text to type, or a choice by one key. */
#pragma once

#include "client/tui/draw.h"
#include "client/tui/keys.h"

typedef struct App App;

typedef enum { PROMPT_TEXT, PROMPT_SECRET, PROMPT_ONE_KEY, PROMPT_YES_OR_NO } PromptKind;

/* All zeroes is no question. */
typedef struct {
    PromptKind kind;
    const char *question; /* static */
    /* Gets the line, or the key as text. A yes-or-no question calls it only for yes. */
    void (*on_answer)(App *app, const char *text);
    Action yes_again; /* the action that asked, which also means yes */
    size_t max_bytes;
    char text[CHAT_MAX_BYTES + 1];
} Prompt;

/* Returns whether the key was used up. Arrows are not, so a racer can steer while typing. */
bool prompt_press(Prompt *prompt, App *app, Key key, Action action);

void prompt_draw(const Prompt *prompt, Pen pen);
