#include "client/tui/screens/game/race.h"

#include "base/duration.h"
#include "client/core/interpolation.h"
#include "client/tui/screens/common/view.h"
#include "client/tui/screens/event/room.h"
#include "client/tui/widgets/splits.h"
#include "client/tui/widgets/standings.h"

enum { CLOCK_TICK_MS = 100, LIMIT_SHOWN_FROM_MS = 60000, CHAT_ROWS = 2, ROOMY_FROM_ROWS = 6 };
enum { REPLAY_LOSSES_FROM_ROWS = 11, REPLAY_MAP_FROM_ROWS = 14 };

static Interpolation shown;
static uint32_t picked; /* The player chose to follow this racer, unless it is NO_RACER. */

static void enter(Ui *ui) {
    (void)ui;
    shown = (Interpolation){0};
    picked = NO_RACER;
}

/* The camera follows us while we run, and afterwards the racer who was picked, or the leader. */
static uint32_t followed_racer(const Ui *ui) {
    const Race *race = &ui->client.race;
    if (race_is_running(race) || (race->you != NO_RACER && !race->to_exit))
        return race->you;
    if (picked < race->racer_count)
        return picked;
    uint32_t order[MAX_RACERS];
    race_order(race, order);
    for (uint32_t i = 0; i < race->racer_count; i++)
        if (race->standings[order[i]].status == RACER_RACING)
            return order[i];
    return order[0];
}

uint32_t race_draw_clock(Rect *panel, const Race *race, uint32_t clock) {
    Pen pen = pen_next_row(panel);
    const Standing *own = race->you == NO_RACER ? NULL : &race->standings[race->you];
    if (own && own->status == RACER_FINISHED)
        pen_write(&pen, attr(STYLE_GOOD), standing_outcome(own).text);
    else
        pen_write(&pen, attr(STYLE_STRONG), duration_tenths(clock).text);

    uint32_t left = race->rules.time_limit_ms - min_u32(clock, race->rules.time_limit_ms);
    Optional par = race->go.go.par_ms;
    Text text = par.set ? formatted("par %s", duration_exact(par.value).text)
                        : formatted("fog %u", race->rules.fog);
    if (pen.width < 14)
        draw_line(panel, attr(STYLE_FAINT), text.text);
    else
        pen_write_right(&pen, attr(STYLE_FAINT), text.text);
    /* The first finish may have brought the limit forward. */
    bool has_winner = race_first_finish(race).set;
    if (left < LIMIT_SHOWN_FROM_MS || has_winner)
        draw_line(panel, attr(STYLE_WARNING),
                  formatted("%s left%s", duration_seconds(left).text,
                            has_winner && panel->width >= 20 ? " to finish" : "")
                      .text);
    return CLOCK_TICK_MS - clock % CLOCK_TICK_MS;
}

void race_draw_turns(const Ui *ui, const MazeLayout *layout, const Cell *cells) {
    const Race *race = &ui->client.race;
    Turns turns = steering_turns(&ui->steering, race);
    for (const WaitingTurn *turn = turns.turns; turn < turns.turns + turns.count; turn++)
        if (turn->cell != race->predicted.cell && !maze_view_has_racer(race, cells, turn->cell))
            maze_view_mark(layout, ui->camera, &race->maze, turn->cell, attr(STYLE_ACCENT),
                           formatted(" %s ", arrow_glyph(turn->direction)).text);
}

static void draw_status(const Ui *ui, Rect *panel) {
    enum { SEED_NOTE_FROM_ROWS = 12 };
    const Race *race = &ui->client.race;
    const RoomEvent *event = client_event(&ui->client);
    const char *status = NULL;
    Text delay = event ? event_room_delay_note(event) : (Text){""};
    if (race->you == NO_RACER && event)
        status = delay.text;
    else if (race->you == NO_RACER)
        status = client_seat(&ui->client) ? "Watching. You are in the next race." : "Watching";
    else if (race->standings[race->you].status == RACER_FINISHED)
        status = "Finished! Waiting for the others.";
    /* A short panel has one row to spare, and needs the rest for the minimap. */
    bool has_room = !status || panel->height >= SEED_NOTE_FROM_ROWS;
    if (has_room && client_room(&ui->client)->seed_chosen && !ui->is_local)
        draw_paragraph(panel, attr(STYLE_FAINT), "Host's own seed");
    if (status)
        draw_paragraph(panel, attr(STYLE_ACCENT), status);
}

static void add_hints(const Ui *ui, Hints *hints) {
    const Race *race = &ui->client.race;
    if (race_is_running(race)) {
        hints_add(hints, ACTION_FORFEIT, "give up");
    } else {

        if (race->to_exit || (race->you == NO_RACER && client_event(&ui->client)))
            hints_add(hints, ACTION_SWITCH, "follow next");
        hints_add(hints, ACTION_BACK, "leave");
    }
    view_add_hints(&ui->camera, hints);
    if (!client_event(&ui->client) || race->you != NO_RACER)
        hints_add(hints, ACTION_CHAT, "chat");
    if (client_is_host(&ui->client))
        hints_add(hints, ACTION_CANCEL, "cancel race");
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const Race *race = &ui->client.race;
    uint32_t clock = race_clock(race, ui->client.now), followed = followed_racer(ui);
    Millis moves_at = interpolation_advance(&shown, race, ui->client.now);
    const Cell *cells = shown.cells;
    MazeLayout layout = view_frame(ui->zoom, &ui->camera, &race->maze, area, cells[followed]);
    maze_view_draw(&layout, ui->camera, race, cells, NULL);
    race_draw_turns(ui, &layout, cells);
    if (!race->go.go.walls && !client_event(&ui->client)) {
        Rect notice = draw_box(rect_centred(layout.maze, 32, 5), "Fog", true);
        draw_paragraph(&notice, attr(STYLE_PLAIN),
                       "Spectators see this maze when the race is over.");
    }

    Rect panel = layout.panel;
    if (client_event(&ui->client))
        event_room_draw_title(ui, &panel);
    else if (client_is_in_rated_room(&ui->client))
        header_draw(&ui->client, pen_next_row(&panel), "Rated race");
    else
        header_draw(&ui->client, pen_next_row(&panel),
                    ui->is_local ? "mazerace" : client_room(&ui->client)->code);
    uint32_t changes_in = race_draw_clock(&panel, race, clock);
    draw_status(ui, &panel);
    if (layout.scrolls)
        minimap_draw(&panel, &layout, ui->camera, race, cells, NULL);
    rect_cut_top(&panel, panel.height >= ROOMY_FROM_ROWS);
    bool has_chat = chat_newest_rows(&ui->chat, panel.width) > 0;
    int chat_rows = has_chat && panel.height >= ROOMY_FROM_ROWS ? CHAT_ROWS : 0;
    panel.height -= chat_rows;
    standings_draw(&panel, &(StandingsData){race, client_room(&ui->client)}, followed);
    panel.height += chat_rows;
    chat_draw(&ui->chat, panel, false);

    add_hints(ui, hints);
    return (uint32_t)earliest(changes_in, moves_at - ui->client.now);
}

static void act(Ui *ui, Action action) {
    const Race *race = &ui->client.race;
    bool running = race_is_running(race);
    /* A spectator has nothing to steer, and so needs no key to start looking around. */
    if (race->you == NO_RACER && action <= ACTION_RIGHT)
        ui->camera.looks_around |= view_scrolls();
    if (action == ACTION_SWITCH && !running)
        ui->camera.looks_around = false;
    if (view_act(ui, &ui->camera, action))
        return;
    if (action <= ACTION_RIGHT && running)
        steering_press(&ui->steering, race, action_direction(action),
                       race_clock(race, ui->client.now));
    else if (action == ACTION_FORFEIT && running)
        ui_ask_to_forfeit(ui);
    else if (action == ACTION_CANCEL)
        ui_ask_to_cancel(ui);
    else if (action == ACTION_BACK)
        ui_ask_to_leave(ui);
    else if (action == ACTION_SWITCH && !running)
        picked = (followed_racer(ui) + 1) % race->racer_count;
}

const Screen RACE_SCREEN = {.enter = enter, .act = act, .draw = draw, .claims = CLAIM_VIEW};

void race_draw_replay(const Playback *playback, const MazeLayout *layout, Camera camera,
                      Rect *panel, uint32_t clock) {
    (void)clock;
    const Race *race = &playback->race;
    maze_view_draw(layout, camera, race, race->cells, NULL);
    if (layout->scrolls && panel->height >= REPLAY_MAP_FROM_ROWS)
        minimap_draw(panel, layout, camera, race, race->cells, NULL);
    if (race->over && panel->height >= REPLAY_LOSSES_FROM_ROWS) {
        Rect foot = rect_cut_bottom(panel, LOSS_ROWS);
        Review review =
            review_of(&playback->tracks.trials.of[race->you], &playback->game.racers[race->you]);
        splits_draw_losses(&foot, &review);
    }
    standings_draw(panel, &(StandingsData){race}, race->you);
}
