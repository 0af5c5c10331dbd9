#include "client/tui/footer.h"

#include "client/tui/widgets/rated.h"

/* A refused step shows as the racer's true position, and a hasty restart as no restart. */
static bool is_worth_telling(const Message *message) {
    return !message->error.seq.set &&
           !(message_refuses(message, MSG_RESTART) &&
             error_code_named(message->error.code) == ERROR_TOO_MANY_REQUESTS);
}

/* Whether the reason for a `left` or an `unqueued` is news. An event's page shows the reason
 * itself, and a game that was called off has had a notice of its own. */
static bool is_reason_news(const Ui *ui, const Notice *notice) {
    ErrorCode code = error_code_named(notice->code);
    return code != ERROR_LEFT && code != ERROR_MOVED && !ui->event_room.text[0] &&
           (code != ERROR_GAME_OVER || ui->client.now >= ui->toast.until);
}

void footer_take(Ui *ui, const Message *message) {
    const RoomInfo *room = client_room(&ui->client);
    if (message->type == MSG_ERROR && is_worth_telling(message)) {
        ui_toast(ui, message->error.message);
    } else if (message->type == MSG_NOTICE && room) {
        chat_add_news(&ui->chat, as_sentence(message->notice.message).text);
        ui_toast(ui, message->notice.message);
    } else if (message->type == MSG_REPORT && message->report.text) {
        ui_toast(ui, message->report.text);
    } else if (message->type == MSG_OUTAGE) {
        ui_toast(ui, formatted("the server was away for %.1f s, which costs you nothing",
                               message->outage.total_ms / 1e3)
                         .text);
    } else if (message->type == MSG_NOTE) {
        chat_add_news(&ui->chat, message->say.text);
    } else if (message->type == MSG_CHAT) {
        chat_add(&ui->chat, &message->chat, room, ui->client.now);
    } else if (message->type == MSG_ANNOUNCEMENT) {
        announcement_set(&ui->announcement, message->say.text, ui->client.now);
        if (room)
            chat_add_news(&ui->chat, ui->announcement.text);
    } else if (message->type == MSG_RESULTS && ui->prompt.kind == PROMPT_YES_OR_NO) {
        ui->prompt = (Prompt){0};
    } else if (message->type == MSG_LEFT) {
        ui->prompt = (Prompt){0};
        ui->chat.count = 0;
    }
    if ((message->type == MSG_LEFT || message->type == MSG_UNQUEUED) &&
        is_reason_news(ui, &message->notice))
        ui_toast(ui, message->notice.message);
}

bool footer_press(Ui *ui, Key key, Action action) {
    ui->guest_notice.until = 0;
    if (action > ACTION_RIGHT)
        ui->toast.until = ui->chat.fresh_until = 0;
    PromptResult result = prompt_press(&ui->prompt, key, action);
    if (result == PROMPT_ANSWERED) {
        Prompt answered = ui->prompt; /* The callback may ask another question. */
        ui->prompt = (Prompt){0};
        ui->on_answer(ui, answered.text);
    }
    return result != PROMPT_KEY_IGNORED;
}

static void draw_toast(Rect screen, const Toast *toast) {
    Rect area = rect_cut_bottom(&screen, paragraph_rows(toast->sentence.text, screen.width));
    draw_clear((Rect){area.x - 1, area.y, area.width + 2, area.height});
    draw_paragraph(&area, attr(STYLE_WARNING), toast->sentence.text);
}

/* The wait is shown here, since a row of its own could change the maze's zoom. */
static void draw_hints(const Ui *ui, const Hints *hints, Pen pen) {
    if (!hints->shows_wait)
        queue_draw_reminder(&pen, &ui->client);
    hints_draw(hints, ui->keymap, pen);
}

void footer_draw(const Ui *ui, Rect screen, const Hints *hints, bool announces) {
    Millis now = ui->client.now;
    screen = (Rect){screen.x + 1, screen.y, screen.width - 2, screen.height};
    Pen pen = {screen.x, screen.y + screen.height - 1, screen.width};
    const char *unseen_chat = chat_unseen(&ui->chat, now);
    if (prompt_is_open(&ui->prompt))
        prompt_draw(&ui->prompt, screen);
    else if (now < ui->toast.until)
        draw_toast(screen, &ui->toast);
    else if (announces && ui->client.status != CLIENT_RECONNECTING)
        announcement_draw_row(&ui->announcement, (Pen){0, pen.y, screen.width + 2}, now);
    else if (now < ui->guest_notice.until)
        draw_toast(screen, &ui->guest_notice);
    else if (ui->client.status == CLIENT_RECONNECTING)
        pen_printf(&pen, attr(STYLE_WARNING), "%s%s",
                   ui->client.server_is_restarting ? "The server is restarting" : "Reconnecting",
                   race_is_running(&ui->client.race) ? ". Keep going: your steps count." : "...");
    else if (unseen_chat)
        pen_write(&pen, attr(STYLE_PLAIN), unseen_chat);
    else
        draw_hints(ui, hints, pen);
}

Millis footer_due(const Ui *ui) {
    const Millis ends[] = {ui->chat.fresh_until, ui->guest_notice.until, ui->toast.until};
    Millis due =
        earliest(announcement_due(&ui->announcement, ui->client.now), queue_due(&ui->client));
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (ends[i] > ui->client.now)
            due = earliest(due, ends[i]);
    return due;
}
