/* What the screens share. The screen on show follows from the client's state; the app adds only
 * what the server does not know, such as a cursor or a half-typed line. */
#pragma once

#include "client/core/interpolation.h"
#include "client/tui/screens/event/events.h"
#include "client/tui/screens/event/room.h"
#include "client/tui/screens/game/trial_actions.h"
#include "client/tui/screens/records/records.h"
#include "client/tui/terminal/terminal.h"
#include "client/tui/tui.h"
#include "client/tui/widgets/announcement.h"
#include "client/tui/widgets/chat.h"
#include "client/tui/widgets/maze_view.h"
#include "client/tui/widgets/prompt.h"
#include "client/tui/widgets/transcript.h"
#include "net/loop.h"
#include "protocol/room_code.h"

typedef struct {
    Action action;
    const char *label;
} Hint;

enum { MAX_HINTS = 10, MAX_OPEN_SCREENS = 8 };

typedef struct {
    Hint items[MAX_HINTS];
    size_t count;
    const char *sentence; /* instead of them all, where letters type and do not act */
} Hints;

typedef struct Help Help;
extern const Help NAVIGATOR_HELP, TRIAL_HELP, RECORDS_HELP, REPLAY_HELP, EVENT_HELP,
    EVENT_GAME_HELP;

typedef struct {
    /* Draws all but the bottom row, and names the keys for it. Returns in how many milliseconds the
     * picture changes by itself, or 0 if it does not. */
    uint32_t (*draw)(App *app, Rect area, Hints *hints);
    void (*act)(App *app, Action action);
    /* May be NULL. Sees a key before the key map does, and returns whether it used it up. */
    bool (*press)(App *app, Key key);
    ActionSet claims;
    const Help *help; /* NULL for that on racing */
} Screen;

extern const Screen LOBBY_SCREEN, ROOM_SCREEN, COUNTDOWN_SCREEN, RACE_SCREEN, RESULTS_SCREEN;
extern const Screen EXPLORER_SCREEN, NAVIGATOR_SCREEN, COOP_RESULTS_SCREEN;
extern const Screen TRIAL_SCREEN, TRIAL_RESULTS_SCREEN;
extern const Screen BOARDS_SCREEN, BOARD_SCREEN, HISTORY_SCREEN, REPLAY_SCREEN;
extern const Screen EVENTS_SCREEN, EVENT_SCREEN, EVENT_WAIT_SCREEN, EVENT_RESULTS_SCREEN;

struct App {
    const TuiOptions *options;
    Client client;
    Link *link;
    BotGroup bot_group;
    Steering steering;
    Terminal terminal;
    StopSignals signals;
    uv_timer_t redraw;
    uv_prepare_t painter;
    bool dirty;
    bool has_entered; /* a room, at any time */
    uint32_t host;    /* of our room; 0 outside one */
    bool seed_chosen; /* as our room last said */
    Problem failure;
    bool stopped;
    Buffer farewell; /* printed once the terminal is put back */

    const Screen *screen;                   /* the one last drawn */
    const Screen *opened[MAX_OPEN_SCREENS]; /* over the one that the client's state gives */
    size_t opened_count;
    Problem guest_notice; /* stays set, so that it is given only once */
    Millis guest_notice_until;
    Prompt prompt;
    Problem toast;
    Millis toast_until;
    struct {
        bool open;
        int page;
        int pages; /* as last drawn */
    } help;
    ChatLog chat;
    Announcement announcement;
    struct {
        Key last;
        Millis pressed_at;
        bool repeats; /* it may be held down */
    } key;

    struct {
        Message rooms;
        Millis asked_at;
        uint32_t offset;
        uint32_t cursor;
        uint32_t event_rows; /* as last drawn */
        RoomCode wanted;
        bool wants_to_watch;
    } lobby;
    struct {
        bool on_racers;
        uint32_t racer;
        uint32_t setting;
        uint32_t to_kick;
    } room;
    struct {
        Camera camera;
        Interpolation shown;
        uint32_t followed; /* NO_RACER for ourselves, or else the leader */
        bool as_table;
        uint32_t first_row;
        bool results_dismissed;
    } race;
    struct {
        Transcript transcript;
        Prompt line; /* the explorer's commands */
        bool report_due;
        Cell marker; /* NO_CELL for the start */
        Orders draft;
        bool shows_reference;
        bool shown_the_end; /* so the results' map is now the player's to scroll */
    } coop;
    TrialState trial;
    Records records;
    Viewer viewer;
    Events events;
};

void hints_add(Hints *hints, Action action, const char *label);

/* Shows a screen over the present one, or goes back to it if it is open. All are closed when a game
 * of ours begins. */
void app_open(App *app, const Screen *screen);
void app_close(App *app);
void app_close_all(App *app);

/* A sentence on the bottom row for a few seconds. */
void app_toast(App *app, const char *sentence);

/* Tells the player when there is no connection to send it on. */
void app_send(App *app, Message message);

void app_ask(App *app, PromptKind kind, const char *question, size_t max_bytes,
             void (*on_answer)(App *app, const char *text));
void app_confirm(App *app, const char *question, void (*on_yes)(App *app, const char *text));

KeyLabel app_key_for(const App *app, Action action);

/* What several screens do alike. */
void app_toggle_ready(App *app);
void app_ask_to_leave(App *app);
void app_ask_to_cancel(App *app);
void app_ask_to_forfeit(App *app);
void app_ask_to_quit(App *app);
void app_say(App *app, const char *text);
void app_join(App *app, const char *password);

/* The game's name or a title on the left, and the ping on the right. */
void app_draw_header(const App *app, Pen pen, const char *title);

/* A client's on_message. */
void inbox_take(void *owner, Message *message);

/* Whether it is the answer to such a request, or a refusal in its place. */
bool message_answers(const Message *message, MessageType request, MessageType answer);

/* Whether the results were saved and ranked, or why not. Cuts its rows off the top of `area`. */
void saving_draw(Rect *area, const Client *client);

/* Notes how to race this maze again, and how to watch its replay. */
void saving_write_farewell(App *app, const Results *results);

/* Passes a key to the prompt, the help or the screen. */
void app_press(App *app, Key key);

/* Draws a frame. Returns when the next one is due, or NEVER. */
Millis app_draw(App *app);

/* The clock, with par and any time limit that is near. Returns when it next changes. */
uint32_t race_draw_clock(Rect *panel, const Race *race, uint32_t clock);

/* False in fog, and while an event's maze can still be played. */
bool results_show_route(const App *app);

/* The maze with our path against the shortest, scrolled by the player. */
MazeLayout results_draw_maze(App *app, Rect area);

/* Says where the explorer is, if they asked to, once their steps have been answered. */
void explorer_report_if_due(App *app);

void help_draw(App *app, Rect screen, Hints *hints);
