/* Carries out what the command line asked for: entering a room or an event, and bringing bots. */
#pragma once

#include "client/io/bot_group.h"
#include "client/tui/preferences.h"
#include "client/tui/screens/common/screen.h"

typedef struct {
    Address address;
    bool on_own_server; /* A local server is started, and `address` is ignored. */
    const Preferences *preferences;
    const char *name;
    bool any_name;
    const char *invitation; /* It may be NULL. */
    const char *event;      /* If it is not NULL, this event's page is opened first. */
    bool has_entry;         /* Without an entry, the game starts in the lobby. */
    Message entry;          /* This asks for a room. A refusal ends the game with the reason. */
    const char *ghost_name; /* If the entry asks for a replay, this racer of it is chased. */
    const BotProfile *bots; /* They join the first race, which then starts at once. */
    size_t bot_count;
    Playback *playback; /* If it is not NULL, only this replay is shown, with no server. */
} TuiOptions;

typedef struct {
    const TuiOptions *options;
    bool has_entered;    /* We have been in a room or the queue, or an event has refused us. */
    bool lobby_shown;    /* From then on, a refusal may be of something that the player chose. */
    bool awaits_partner; /* We took over a seat, whose bot partner ended with the last client. */
} Startup;

/* Call with each message, after the screens have seen it. */
void startup_take(Startup *startup, Ui *ui, const Message *message);

/* Whether our room is a local one that starts its first game without being asked. */
bool startup_starts_game(const Startup *startup, const Ui *ui);
