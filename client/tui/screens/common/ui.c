#include "client/tui/screens/common/ui.h"

#include <string.h>

#include "base/text.h"
#include "net/loop.h"

enum { TOAST_MS = 5000 };

/* A server plays only racing bots, and an older one plays none. The rest are clients of ours. */
void ui_add_bots(Ui *ui, const BotProfile *profiles, size_t count) {
    const RoomInfo *room = client_room(&ui->client);
    const MazeOptions *maze = &room->settings.maze;
    /* A kiosk's own bots would run on the server's machine too, so it keeps to the server's limit.
     */
    bool fits =
        ui->client.config.is_kiosk ||
        room->seats_count - 1 + count <= server_bots_limit(maze->width.value, maze->height.value);
    bool on_server =
        ui->client.server_has_bots && settings_describe_mode(&room->settings, MODE_RACE) && fits;
    for (const BotProfile *profile = profiles; profile < profiles + count; profile++) {
        if (on_server)
            ui_send(ui, (Message){MSG_ADD_BOT,
                                  .add_bot = {profile->strategy->name, profile->skill->name}});
        else
            bot_group_add(&ui->bots, room, *profile);
    }
}

BotLevel ui_bot_level(const Ui *ui) {
    const RoomInfo *room = client_room(&ui->client);
    BotLevel level = bot_group_level(&ui->bots);
    for (uint32_t i = 0; i < room->seats_count; i++) {
        const BotKind *kind = room->seats[i].server_bot;
        BotProfile profile;
        Problem unused;
        if (kind && profile_named(&profile, kind->strategy, kind->skill, &unused))
            level = max_u32(level, profile_level(profile));
    }
    return level;
}

const char *ui_bot_warning(const Ui *ui) {
    const SettingsPatch *settings = &client_room(&ui->client)->settings;
    bool shows_route = settings_describe_mode(settings, MODE_RACE) && !settings->fog.value &&
                       ui_bot_level(ui) == LEVEL_OPTIMAL;
    return shows_route ? "A run behind Oracle is unranked." : "";
}

void ui_toast(Ui *ui, const char *sentence) {
    ui->toast = (Toast){capitalised(sentence), loop_now() + TOAST_MS};
    text_make_plain(ui->toast.sentence.text);
}

void ui_send(Ui *ui, Message message) {
    if (!client_send(&ui->client, &message))
        ui_toast(ui, "not sent: there is no connection just now");
    else if (message.type == MSG_CONFIGURE)
        chase_see_change(&ui->chase, &message.settings);
}

void ui_ask(Ui *ui, PromptKind kind, const char *question, size_t max_bytes,
            AnswerCallback *on_answer) {
    ui->prompt = (Prompt){.kind = kind, .max_bytes = max_bytes};
    ui->on_answer = on_answer;
    text_copy(ui->prompt.question, sizeof ui->prompt.question, question);
}

static void send_confirmed(Ui *ui, const char *answer) {
    (void)answer;
    if (ui->to_confirm.type == MSG_BYE)
        client_quit(&ui->client);
    else
        ui_send(ui, ui->to_confirm);
}

void ui_confirm(Ui *ui, const char *question, Message message) {
    ui->to_confirm = message;
    if (question)
        ui_ask(ui, PROMPT_YES_OR_NO, formatted("%s (y/n)", question).text, 0, send_confirmed);
    else
        send_confirmed(ui, "");
}

void ui_say(Ui *ui, const char *text) {
    if (text[strspn(text, " ")] != '\0')
        ui_send(ui, (Message){MSG_SAY, .say = {text}});
}

void ui_toggle_ready(Ui *ui) {
    const SeatInfo *seat = client_seat(&ui->client);
    if (seat)
        ui_send(ui, (Message){MSG_READY, .ready = {!seat->ready}});
}

/* Returns NULL if leaving costs nothing. */
static const char *event_leaving_question(const Client *client) {
    const RoomEvent *event = client_event(client);
    if (client_is_playing(client))
        return event ? "Leave? This game still counts, as unfinished." : "Leave the practice?";
    if (!event || !client_seat(client) || client->race.active)
        return NULL;
    return stage_kind(event->format) == STAGE_MAZE ? "Leave? No attempt is spent before go."
                                                   : "Leave? You must check in again to play.";
}

static const char *rated_leaving_question(const Client *client) {
    if (client_is_playing(client))
        return "Leave, and take last place?";
    bool is_before_go = client_seat(client) && client_room(client)->phase < PHASE_RACING;
    return is_before_go ? "Leave? You will wait longer for your next race." : NULL;
}

void ui_ask_to_leave(Ui *ui) {
    const char *question = ui->is_local ? "Leave the game?" : "Leave this room?";
    if (ui->event_room.text[0])
        question = event_leaving_question(&ui->client);
    if (client_is_in_rated_room(&ui->client))
        question = rated_leaving_question(&ui->client);
    /* A local server has no other room to go to. */
    ui_confirm(ui, question, (Message){ui->is_local ? MSG_BYE : MSG_LEAVE});
}

void ui_ask_to_cancel(Ui *ui) {
    if (client_is_host(&ui->client))
        ui_confirm(ui, "Cancel the race for everyone?", (Message){MSG_CANCEL});
}

void ui_ask_to_forfeit(Ui *ui) {
    const char *question = ui->game->forfeit_question;
    if (client_event(&ui->client))
        question = "Give up? This game still counts.";
    if (client_is_in_rated_room(&ui->client))
        question = "Give up, and take last place?";
    ui_confirm(ui, question, (Message){MSG_FORFEIT});
}

void ui_ask_to_quit(Ui *ui) {
    const char *question = client_is_playing(&ui->client) ? ui->game->quit_question : NULL;
    if (client_is_in_rated_room(&ui->client))
        question = rated_leaving_question(&ui->client);
    ui_confirm(ui, question, (Message){MSG_BYE});
}
