#include "client/tui/screens/company.h"

#include <string.h>

#include "base/text.h"

enum { LEAST_BOX_ROWS = 4, GOOD_BOX_ROWS = 6, MOST_BOX_ROWS = 12 };
enum { ONLINE_WIDTH = 30, TWO_PANES_FROM = 60 };

static struct {
    Optional version; /* The list was last asked for at this `online_version`. */
    Message online;
    ChatLog chat;
} company;

void company_free(void) {
    message_free(&company.online);
    company.chat.count = 0;
}

/* The list of rooms is polled anyway, and tells when the list of players has changed. */
void company_take(Ui *ui, Message *message) {
    if ((message->type == MSG_WELCOME && !message->welcome.room) ||
        (message->type == MSG_REDIRECT && ui->client.is_moving)) {
        company_free();
        company.version = (Optional){0};
    } else if (message->type == MSG_ROOMS && message->rooms.online_version.set) {
        Optional version = message->rooms.online_version;
        if (!company.version.set || company.version.value != version.value)
            client_send(&ui->client, &(Message){MSG_GET_ONLINE});
        company.version = version;
    } else if (message->type == MSG_ONLINE) {
        message_keep(&company.online, message);
    } else if (message->type == MSG_LOBBY_CHAT) {
        chat_add(&company.chat, &message->chat, NULL, ui->client.now);
    }
}

bool company_is_offered(void) {
    return company.version.set;
}

static void say(Ui *ui, const char *text) {
    if (text[strspn(text, " ")] != '\0')
        ui_send(ui, (Message){MSG_LOBBY_SAY, .say = {text}});
}

void company_chat(Ui *ui) {
    if (company_is_offered())
        ui_ask(ui, PROMPT_TEXT, "Say:", CHAT_MAX_BYTES, say);
    else
        ui_toast(ui, "this server has chat only in its rooms");
}

/* Names get a row each if all fit that way. Otherwise they run on, and end in an ellipsis. */
static void draw_names(Rect area, const char *opening) {
    const Online *online = &company.online.online;
    bool has_rows = !*opening && (int)online->players_count <= area.height;
    Pen pen = pen_next_row(&area);
    pen_write(&pen, attr(STYLE_STRONG), opening);
    for (uint32_t i = 0; i < online->players_count; i++) {
        const OnlinePlayer *player = &online->players[i];
        Text name = formatted("%s%s%s", player->name, player->bot ? " (bot)" : "",
                              has_rows || i + 1 == online->total ? "" : ",");
        if (i > 0 && area.height > 0 && (has_rows || text_width(name.text) > pen.width))
            pen = pen_next_row(&area);
        if (has_rows && player->in_room)
            pen_write_right(&pen, attr(STYLE_FAINT), "in a room");
        pen_write(&pen, attr(player->in_room ? STYLE_FAINT : STYLE_PLAIN), name.text);
        pen_skip(&pen, 1);
    }
}

void company_draw(const Ui *ui, Rect *area, int spare) {
    if (!company_is_offered())
        return;
    /* Rows beyond a good box are shared with the rest of the lobby. */
    int rows = clamp_int(spare > GOOD_BOX_ROWS ? (spare + GOOD_BOX_ROWS) / 2 : spare,
                         1 + (company.chat.count > 0), MOST_BOX_ROWS);
    /* In a small window, the whole conversation shows while a line is being typed. */
    if (rows < GOOD_BOX_ROWS && prompt_is_open(&ui->prompt) && ui->on_answer == say)
        rows = area->height;
    Rect place = rect_cut_bottom(area, rows);
    Text title = formatted("Online: %u", company.online.online.total);
    if (place.height >= LEAST_BOX_ROWS && place.width >= TWO_PANES_FROM)
        draw_names(draw_box(rect_cut_left(&place, ONLINE_WIDTH), title.text, false), "");
    else
        draw_names(rect_cut_top(&place, 1), formatted("%s  ", title.text).text);
    if (place.height >= LEAST_BOX_ROWS)
        place = draw_box(place, "Chat", false);
    if (company.chat.count == 0)
        draw_line(
            &place, attr(STYLE_FAINT),
            formatted("Press %s to say hello.", keymap_label(ui->keymap, ACTION_CHAT).text).text);
    chat_draw(&company.chat, place, false);
}
