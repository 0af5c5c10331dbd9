/* The explorer's text on the screen: the present room, below what came before. */
#pragma once

#include "client/tui/widgets/chat.h"

enum { PASSAGE_BYTES = 1024 };

/* All zeroes is an empty transcript. */
typedef struct {
    ChatLog past;
    char news[PASSAGE_BYTES];
    char text[PASSAGE_BYTES];
    char now[PASSAGE_BYTES];
    char notable[PASSAGE_BYTES]; /* A key found or a monster met is kept here for `past`. */
} Transcript;

/* A step that led nowhere, or a lever, only changes what is said about the same room. */
void transcript_add_scene(Transcript *transcript, const Scene *scene);

/* Replaces the last news with the answer to a command. */
void transcript_answer(Transcript *transcript, const char *sentence);

void transcript_draw(Transcript *transcript, Rect area);
