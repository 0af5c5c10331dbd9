#include "client/tui/screens/records/chasing.h"

#include "client/tui/screens/records/replay.h"

static ChaseRefused *refuse;

static void open_room(Ui *ui) {
    Message create = {MSG_CREATE, .settings = chase_settings(&ui->chase)};
    create.settings.is_private = some(ui->is_local);
    ui->chase.state = CHASE_ENTERING;
    ui_send(ui, create);
}

static void take_replay(Ui *ui, Playback *playback, const char *name, const Problem *failure) {
    Problem problem;
    if (failure || !chase_choose(&ui->chase, playback, name, &problem)) {
        refuse(ui, failure ? failure->text : problem.text);
    } else if (client_room(&ui->client)) {
        ui->chase.state = CHASE_LEAVING;
        ui_send(ui, (Message){MSG_LEAVE});
    } else {
        open_room(ui);
    }
    playback_free(playback);
}

/* One key must not take a player away from their friends, or out of an event. */
static bool is_in_company(const Ui *ui) {
    const RoomInfo *room = client_room(&ui->client);
    return room && !ui->is_local &&
           (ui->event_room.text[0] || room->seats_count + room->spectators > 1);
}

void chasing_begin(Ui *ui, const char *run, const char *name, ChaseRefused *on_refused) {
    refuse = on_refused;
    if (is_in_company(ui))
        refuse(ui, "leave this room first: a ghost is raced in a room of your own");
    else if (ui->chase.state == CHASE_NONE || ui->chase.state == CHASE_IN_ROOM)
        replay_download(ui, run, name, take_replay);
}

void chasing_take(Ui *ui, const Message *message) {
    ChaseState state = ui->chase.state;
    if (state == CHASE_LEAVING && message->type == MSG_LEFT) {
        open_room(ui);
    } else if (state == CHASE_ENTERING && message->type == MSG_ROOM) {
        ui->chase.state = CHASE_IN_ROOM;
        ui->app->close_all(ui);
        ui_send(ui, (Message){MSG_READY, .ready = {true}});
    } else if (state == CHASE_ENTERING && message_refuses(message, MSG_CREATE)) {
        chase_free(&ui->chase);
        refuse(ui, message->error.message);
    } else if (message->type == MSG_LEFT || (message->type == MSG_WELCOME &&
                                             !(message->welcome.room && state == CHASE_IN_ROOM))) {
        chase_free(&ui->chase);
    }
}
