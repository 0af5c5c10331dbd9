/* The explorer's story on the screen: the room as it is now, below what came before. */
#pragma once

#include "client/tui/widgets/chat.h"

enum { PASSAGE_BYTES = 1024 };

/* All zeroes is an empty story. */
typedef struct {
    ChatLog past;
    char news[PASSAGE_BYTES];
    char text[PASSAGE_BYTES];
    char now[PASSAGE_BYTES];
    char feat[PASSAGE_BYTES]; /* a key found or a monster met, until it joins the past */
} Transcript;

/* A step that led nowhere, or a lever, only changes what is said about the same room. */
void transcript_add_scene(Transcript *transcript, const Scene *scene);

/* An answer to a command, in the place of the last news. */
void transcript_answer(Transcript *transcript, const char *sentence);

void transcript_draw(Transcript *transcript, Rect area);
