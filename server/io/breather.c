#include "server/io/breather.h"

enum { TURN_NS = 1000 * 1000, WINDOW_TURNS = 200, BUSY_MOVES_A_TURN = 2 };

uint64_t breather_pause_ns(Breather *breather, uint64_t moves, uint64_t now_ns) {
    if (now_ns >= breather->window_ends_ns) {
        uint64_t turns = WINDOW_TURNS + (now_ns - breather->window_ends_ns) / TURN_NS;
        breather->is_busy = moves - breather->moves_before >= BUSY_MOVES_A_TURN * turns;
        breather->moves_before = moves;
        breather->window_ends_ns = now_ns + (uint64_t)WINDOW_TURNS * TURN_NS;
    }
    uint64_t next_turn = breather->woke_ns + TURN_NS;
    breather->woke_ns = breather->is_busy && next_turn > now_ns ? next_turn : now_ns;
    return breather->woke_ns - now_ns;
}
