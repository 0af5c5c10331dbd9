#include "client/tui/widgets/bars.h"

#include "base/text.h"

enum { SLOW_PING_MS = 250 };

void hints_add(Hints *hints, Action action, const char *label) {
    if (hints->count < MAX_HINTS)
        hints->items[hints->count++] = (Hint){action, label};
}

static int hint_width(const Keymap *keymap, Hint hint) {
    return text_width(keymap_label(keymap, hint.action).text) + text_width(hint.label) + 3;
}

static void draw_hint(const Keymap *keymap, Pen *pen, Hint hint) {
    pen_write(pen, attr(STYLE_ACCENT), keymap_label(keymap, hint.action).text);
    pen_printf(pen, attr(STYLE_PLAIN), " %s", hint.label);
    pen_skip(pen, 2);
}

void hints_draw(const Hints *hints, const Keymap *keymap, Pen pen) {
    if (hints->sentence) {
        pen_write(&pen, attr(STYLE_FAINT), hints->sentence);
        return;
    }
    const Hint help = {ACTION_HELP, "help"}, quit = {ACTION_QUIT, "quit"};
    Pen right = pen_cut_right(&pen, hint_width(keymap, help) + hint_width(keymap, quit) - 2);
    draw_hint(keymap, &right, help);
    draw_hint(keymap, &right, quit);
    for (size_t i = 0; i < hints->count && hint_width(keymap, hints->items[i]) <= pen.width; i++)
        draw_hint(keymap, &pen, hints->items[i]);
}

void header_draw(const Client *client, Pen pen, const char *title) {
    Optional ping = client->ping_ms; /* A kiosk's is only that of the server's own machine. */
    Text text = client->config.is_kiosk ? (Text){"over ssh"} : formatted("ping %u ms", ping.value);
    if (ping.set && text_width(title) + text_width(text.text) < pen.width)
        pen_write_right(&pen, attr(ping.value > SLOW_PING_MS ? STYLE_WARNING : STYLE_FAINT),
                        text.text);
    pen_write(&pen, attr(STYLE_ACCENT), title);
}
