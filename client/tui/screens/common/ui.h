/* What every screen is given: the connection, the bottom row, and a way to reach the app. */
#pragma once

#include "client/core/chase.h"
#include "client/io/bot_group.h"
#include "client/tui/screens/common/screen.h"
#include "client/tui/widgets/announcement.h"
#include "client/tui/widgets/chat.h"
#include "client/tui/widgets/prompt.h"
#include "protocol/room_code.h"

typedef struct {
    /* Shows a screen over the present one, first closing it and all above it if it is open. */
    void (*open)(Ui *ui, const Screen *screen);
    void (*close)(Ui *ui);
    void (*close_all)(Ui *ui);
    const GameScreens *(*screens_of)(ModeId mode);
} AppCallbacks;

/* A sentence that the bottom row shows for a while. */
typedef struct {
    Text sentence;
    Millis until;
} Toast;

/* Gets the line that was typed, or the key as text. */
typedef void AnswerCallback(Ui *ui, const char *text);

struct Ui {
    const AppCallbacks *app;
    const Address *address;
    bool is_local; /* The server is a child of this process. */
    const Keymap *keymap;
    GhostKind ghost;
    Zoom zoom;
    Client client;
    BotGroup bots;
    Chase chase;
    RoomCode event_room; /* Our room, if we came to it from an event. Otherwise it is empty. */
    Buffer exit_note;    /* It is printed once the terminal is restored. */

    /* The app sets these when a game begins. The results go on with the same camera. */
    const GameScreens *game;
    const RoleScreens *role;
    Steering steering;
    Camera camera;
    bool results_dismissed;

    bool key_repeats; /* The key being handled may be held down. */
    Action previous_action;
    Millis frozen_until; /* While a restart is on its way, the old frame stays. */

    Prompt prompt;
    AnswerCallback *on_answer;
    Message to_confirm;
    Toast toast, guest_notice;
    Announcement announcement;
    ChatLog chat;
};

static inline bool ui_is_practice(const Ui *ui) {
    return ui->event_room.text[0] && !client_event(&ui->client);
}

void ui_add_bots(Ui *ui, const BotProfile *profiles, size_t count);

/* Returns the level of the strongest bot in the room, among ours and the server's. */
BotLevel ui_bot_level(const Ui *ui);

/* The text is empty unless such a bot is going to show the shortest route. */
const char *ui_bot_warning(const Ui *ui);

void ui_toast(Ui *ui, const char *sentence);

/* Tells the player if there is no connection to send the message on. */
void ui_send(Ui *ui, Message message);

void ui_ask(Ui *ui, PromptKind kind, const char *question, size_t max_bytes,
            AnswerCallback *on_answer);

/* Sends the message if the player says yes, or at once if `question` is NULL. A `bye` quits. */
void ui_confirm(Ui *ui, const char *question, Message message);

/* These are the actions that several screens have in common. */
void ui_say(Ui *ui, const char *text);
void ui_toggle_ready(Ui *ui);
void ui_ask_to_leave(Ui *ui);
void ui_ask_to_cancel(Ui *ui);
void ui_ask_to_forfeit(Ui *ui);
void ui_ask_to_quit(Ui *ui);
