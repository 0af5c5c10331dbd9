#include "client/tui/screens/invite.h"

#include <string.h>

#include "base/text.h"
#include "client/io/link.h"
#include "protocol/fields.h"

enum { BORDER = 2 }; /* A camera needs light squares round the code. */

static struct {
    RoomCode asked_for;
    char url[SENTENCE_BYTES + 1];
    uint8_t qr[QR_MAX_SIDE * QR_MAX_SIDE];
    int side;
} kept;

const char *invite_url(const Ui *ui) {
    const RoomInfo *room = client_room(&ui->client);
    return room && strstr(kept.url, room->code) ? kept.url : NULL;
}

static bool is_dark(int x, int y) {
    return x >= 0 && y >= 0 && x < kept.side && y < kept.side && kept.qr[y * kept.side + x];
}

/* Each character is two squares, one above the other. Its ink is the light ones, so that the code
 * is also right on a dark terminal with no colours. */
static void draw_code(Rect area) {
    static const char *const HALVES[2][2] = {{"█", "▀"}, {"▄", " "}};
    int side = kept.side + 2 * BORDER;
    if (!style_is_unicode() || area.width < side || area.height < (side + 1) / 2) {
        draw_centred_line(&area, attr(STYLE_FAINT),
                          style_is_unicode() ? "Enlarge the window to see its QR code."
                                             : "Its QR code needs a UTF-8 terminal.");
        return;
    }
    area = rect_centred(area, side, (side + 1) / 2);
    for (int y = -BORDER; area.height > 0; y += 2) {
        Pen pen = pen_next_row(&area);
        for (int x = -BORDER; pen.width > 0; x++)
            pen_write(&pen, attr(STYLE_QR), HALVES[is_dark(x, y)][is_dark(x, y + 1)]);
    }
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const char *url = invite_url(ui);
    draw_centred_line(&area, attr(STYLE_STRONG), "Join in a browser, on a desktop or a phone");
    if (url && text_width(url) <= area.width)
        draw_centred_line(&area, attr(STYLE_ACCENT), url);
    else
        draw_paragraph(&area, attr(STYLE_ACCENT), url ? url : "You have left that room.");
    if (url)
        draw_code(area);
    hints_add(hints, ACTION_BACK, "back");
    return 0;
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_BACK || action == ACTION_CONFIRM || action == ACTION_INVITE)
        ui->app->close(ui);
}

static bool take(Ui *ui, Message *message) {
    const RoomInfo *room = &message->room;
    const WebLink *given = &message->link;
    if (message->type == MSG_ROOM && ui->client.has_web_play && room->host &&
        strcmp(room->code, kept.asked_for.text) != 0) {
        text_copy(kept.asked_for.text, sizeof kept.asked_for.text, room->code);
        Message request = link_ask_for_web_link(ui->address);
        client_send(&ui->client, &request);
    } else if (message->type == MSG_LINK && given->qr_count > 0 &&
               given->qr_count == given->qr_side * given->qr_side) {
        text_copy(kept.url, sizeof kept.url, given->url);
        memcpy(kept.qr, given->qr, given->qr_count);
        kept.side = (int)given->qr_side;
    }
    return message_refuses(message, MSG_GET_LINK);
}

const Screen INVITE_SCREEN = {
    .act = act, .message = take, .draw = draw, .claims = CLAIM(ACTION_INVITE)};
