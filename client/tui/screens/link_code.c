#include "client/tui/screens/link_code.h"

#include <string.h>

#include "base/text.h"
#include "client/io/link.h"

static LinkInstructions how;

static void enter(Ui *ui) {
    how = (LinkInstructions){0};
    ui_send(ui, (Message){MSG_GET_LINK_CODE});
}

/* A command too long for its row goes on after a backslash, so that it can be pasted whole. */
static void draw_command(Rect *area, JoinLine command) {
    char *line = command.text;
    for (char *rest; text_width(line) > area->width && (rest = strstr(line + 1, " --"));
         line = rest) {
        *rest++ = '\0';
        draw_paragraph(area, attr(STYLE_ACCENT), formatted("%s \\", line).text);
    }
    draw_paragraph(area, attr(STYLE_ACCENT), line);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    header_draw(&ui->client, pen_next_row(&area),
                formatted("Play as %s elsewhere", ui->client.name).text);
    rect_cut_top(&area, 1);
    for (size_t i = 0; i < how.count; i++) {
        draw_paragraph(&area, attr(STYLE_PLAIN), how.ways[i].heading);
        draw_command(&area, how.ways[i].command);
        rect_cut_top(&area, 1);
    }
    draw_paragraph(&area, attr(STYLE_FAINT), how.warning);
    hints_add(hints, ACTION_BACK, "back");
    return 0;
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_BACK || action == ACTION_CONFIRM)
        ui->app->close(ui);
}

static bool take(Ui *ui, Message *message) {
    if (message->type == MSG_LINK_CODE)
        how = link_instructions(&ui->client, ui->address, &message->link_code);
    return false;
}

const Screen LINK_CODE_SCREEN = {.enter = enter, .act = act, .message = take, .draw = draw};
