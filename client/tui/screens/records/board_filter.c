#include "client/tui/screens/records/board_filter.h"

static BoardFilter filter;

BoardFilter *board_filter(void) {
    return &filter;
}

void board_filter_draw(Pen pen) {
    for (size_t i = 0; i < MODE_COUNT; i++) {
        const Mode *mode = &MODES[(MODE_SOLO + i) % MODE_COUNT];
        pen_tab(&pen, mode->name, mode->id == filter.mode);
    }
    pen_skip(&pen, 2);
    pen_tab(&pen, "people", !filter.bots);
    pen_tab(&pen, "bots", filter.bots);
}

bool board_filter_act(Action action) {
    filter.mode = (filter.mode + (action == ACTION_SWITCH)) % MODE_COUNT;
    filter.bots ^= action == ACTION_BOTS;
    return action == ACTION_SWITCH || action == ACTION_BOTS;
}
