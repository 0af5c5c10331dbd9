#include "client/tui/startup.h"

#include <string.h>

#include "client/core/average_words.h"
#include "client/io/link.h"
#include "client/tui/screens/event/events.h"
#include "client/tui/screens/event/page.h"
#include "client/tui/screens/lobby.h"
#include "client/tui/screens/records/chasing.h"

enum { GUEST_NOTICE_MS = 15000 };

static void tell_guest(const TuiOptions *options, Ui *ui) {
    const Client *client = &ui->client;
    bool only_watches = options->entry.type == MSG_EVENT_WATCH ||
                        (options->entry.type == MSG_JOIN && options->entry.join.spectate);
    if (!client->is_guest || only_watches || ui->guest_notice.sentence.text[0])
        return;
    bool is_kiosk = client->config.is_kiosk;
    const char *usual = options->name[0] ? "this server keeps no record of that name"
                        : is_kiosk       ? "your ssh user is no valid name"
                                         : "you gave no name";
    Text remedy = {"Choose a name with --name NAME, or bring yours with mazerace identity."};
    if (is_kiosk && strcmp(client->name, options->name) == 0)
        remedy = (Text){""}; /* The name was free, so neither another nor a code would help. */
    else if (is_kiosk)
        remedy = formatted("Use another ssh user, or a code for this name: %s",
                           link_ssh_line(client, ui->address, "NAME", "CODE").text);
    ui->guest_notice =
        (Toast){formatted("You are the guest %s, and unranked: %s. %s", client->name,
                          client->why_guest.text[0] ? client->why_guest.text : usual, remedy.text),
                client->now + GUEST_NOTICE_MS};
}

static void fail(Ui *ui, const char *sentence) {
    client_fail(&ui->client, sentence);
}

static void take_welcome(Startup *startup, Ui *ui, const Welcome *welcome) {
    const TuiOptions *options = startup->options;
    if (!welcome->room && !startup->has_entered)
        tell_guest(options, ui);
    startup->awaits_partner =
        welcome->room && !client_room(&ui->client) && ui->client.config.is_kiosk;
    if (startup->awaits_partner)
        ui_toast(ui, formatted("you have your seat in room %s back", welcome->room).text);
    if (options->event && !events_selected()[0])
        event_page_open(ui, options->event);
    if (startup->has_entered || !options->has_entry || welcome->room)
        return;
    if (options->event)
        events_ask_for_room(ui, options->entry);
    else if (options->entry.type == MSG_JOIN)
        lobby_join(ui, options->entry.join);
    else if (options->entry.type == MSG_GET_REPLAY)
        chasing_begin(ui, options->entry.get_replay.run, options->ghost_name, fail);
    else
        ui_send(ui, options->entry);
}

/* An event's page shows its own refusals, and the lobby asks for a password that was not given. */
static void take_refusal(Startup *startup, Ui *ui, const Error *error) {
    ErrorCode code = error_code_named(error->code);
    bool asks_password = code == ERROR_PASSWORD_NEEDED ||
                         (code == ERROR_WRONG_PASSWORD && !startup->options->entry.join.password);
    if (startup->options->event)
        startup->has_entered = true;
    else if (!startup->has_entered && !startup->lobby_shown && !asks_password)
        client_fail(&ui->client, error->message);
}

/* A local room waits for as many racers as it began with, though some may have been kicked. */
static bool waits_for_kicked_racers(const RoomInfo *room) {
    bool all_ready = room->seats_count > 0;
    for (uint32_t i = 0; i < room->seats_count; i++)
        all_ready &= room->seats[i].ready;
    return all_ready && room->round > 0 && room->seats_count < room->settings.players.value &&
           (room->phase == PHASE_LOBBY || room->phase == PHASE_RESULTS);
}

static void run_local_room(const Startup *startup, Ui *ui, const Message *message) {
    const RoomInfo *room = client_room(&ui->client);
    bool first_maze_failed = message->type == MSG_NOTICE && room && room->round == 1 &&
                             error_code_named(message->notice.code) == ERROR_NO_MAZE;
    if ((message->type == MSG_LEFT && ui->chase.state == CHASE_NONE) || first_maze_failed)
        client_fail(&ui->client, message->notice.message);
    if (message->type == MSG_ROOM && waits_for_kicked_racers(room))
        ui_send(ui, (Message){MSG_START});
    if (message->type != MSG_ROOM || startup->has_entered)
        return;
    if (!*settings_daily_warning(&room->settings))
        ui_toggle_ready(ui);
    ui_add_bots(ui, startup->options->bots, startup->options->bot_count);
}

/* The server gives a new bot of ours the seat of the old one. */
static void bring_back_partner(Startup *startup, Ui *ui, const RoomInfo *room) {
    BotProfile profile;
    Problem unused;
    for (const SeatInfo *seat = room->seats; seat < room->seats + room->seats_count; seat++) {
        if (seat->role && seat->badge.bot && seat->away &&
            profile_named(&profile, "explorer", "medium", &unused)) {
            startup->awaits_partner = false;
            ui_add_bots(ui, &profile, 1);
        }
    }
}

void startup_take(Startup *startup, Ui *ui, const Message *message) {
    if (message->type == MSG_WELCOME)
        take_welcome(startup, ui, &message->welcome);
    else if (startup->options->has_entry && message_refuses(message, startup->options->entry.type))
        take_refusal(startup, ui, &message->error);
    else if (!startup->has_entered && average_was_ignored(&startup->options->entry, message))
        client_fail(&ui->client, NO_AVERAGES_HERE);
    else if (ui->is_local)
        run_local_room(startup, ui, message);
    else if (startup->awaits_partner && message->type == MSG_ROOM)
        bring_back_partner(startup, ui, client_room(&ui->client));
    startup->has_entered |= message->type == MSG_ROOM || message->type == MSG_QUEUED;
}

bool startup_starts_game(const Startup *startup, const Ui *ui) {
    const RoomInfo *room = client_room(&ui->client);
    bool has_had_trouble = ui->toast.sentence.text[0] != '\0';
    return ui->is_local && room->round == 0 && !has_had_trouble &&
           !*settings_daily_warning(&room->settings) &&
           room->settings.players.value <= startup->options->bot_count + 1;
}
