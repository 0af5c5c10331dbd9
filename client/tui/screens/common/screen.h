/* The interface between the app and a screen. A process has one terminal, so each screen keeps its
 * state in static variables of its own file. */
#pragma once

#include "client/core/playback.h"
#include "client/tui/widgets/help.h"
#include "client/tui/widgets/maze_view.h"

typedef struct Ui Ui;

/* Any function but `draw` may be NULL. */
typedef struct {
    /* Called when the screen is opened or, for a mode's screens, when a new game begins. */
    void (*enter)(Ui *ui);
    /* Sees a key before the key map does, and returns whether it used the key. */
    bool (*key)(Ui *ui, Key key);
    /* Gets pasted text, if no question is open. */
    void (*paste)(const char *text);
    /* Gets the action that the key stands for. */
    void (*act)(Ui *ui, Action action);
    /* Returns true to keep the message from the other screens. A mode's screens get messages from
     * the start of their game. Any other screen needs a place in LISTENERS, in app.c. */
    bool (*message)(Ui *ui, Message *message);
    /* Draws all but the bottom row, and names the keys for that row. Returns the milliseconds until
     * the picture changes by itself, or 0 if it does not. */
    uint32_t (*draw)(Ui *ui, Rect area, Hints *hints);
    /* Frees what the screen holds, when it is taken off the stack. */
    void (*leave)(void);
    ActionSet claims; /* the actions that work only on a screen that asks for them; see keys.h */
    const Help *help; /* NULL gives the general help on racing. */
} Screen;

enum { SPECTATOR = ROLE_COUNT };

typedef struct {
    const Screen *game, *results;
    const char *briefing; /* The countdown shows it, in a mode with roles. */
} RoleScreens;

/* Draws one moment of a replay: the maze, and the mode's part of the side panel. */
typedef void DrawReplay(const Playback *playback, const MazeLayout *layout, Camera camera,
                        Rect *panel, uint32_t clock);

/* What a game of one mode looks like. The table of them is in game/modes.c. */
typedef struct {
    MessageType first_message;         /* The game begins with this. */
    RoleScreens roles[ROLE_COUNT + 1]; /* Without roles, all who play use the first. */
    DrawReplay *draw_replay;
    const char *quit_question, *forfeit_question;
    const char *spectators[2]; /* The values of the Spectators setting: closed, then open. */
    bool bots_are_alike;       /* The host is not asked which kind of bot to add. */
} GameScreens;
