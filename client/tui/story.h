/* The explorer's story on the screen: the room as it is now, below what came before. */
#pragma once

#include "client/tui/chat.h"

enum { PASSAGE_BYTES = 1024 };

/* All zeroes is an empty story. */
typedef struct {
    ChatLog past;
    char news[PASSAGE_BYTES];
    char text[PASSAGE_BYTES];
    char now[PASSAGE_BYTES];
    char feat[PASSAGE_BYTES]; /* a key found or a monster met, until it joins the past */
} Story;

/* A step that led nowhere, or a lever, only changes what is said about the same room. */
void story_add_scene(Story *story, const Scene *scene);

/* An answer to a command, in the place of the last news. */
void story_answer(Story *story, const char *sentence);

void story_draw(Story *story, Rect area);
