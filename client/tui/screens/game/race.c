/* The race: the maze, and beside it the clock, the standings and the ping. */
#include "base/duration.h"
#include "client/tui/app.h"
#include "client/tui/widgets/standings.h"

enum { CLOCK_TICK_MS = 100, LIMIT_SHOWN_FROM_MS = 60000, CHAT_ROWS = 2, ROOMY_FROM_ROWS = 6 };

/* Ourselves while we run; afterwards whoever was picked, or the leader of those in sight. */
static uint32_t followed_racer(const App *app) {
    const Race *race = &app->client.race;
    if (race_is_running(race) || (race->you != NO_RACER && !race->to_exit))
        return race->you;
    if (app->race.followed < race->racer_count)
        return app->race.followed;
    uint32_t order[MAX_RACERS];
    race_order(race, order);
    for (uint32_t i = 0; i < race->racer_count; i++)
        if (race->standings[order[i]].status == RACER_RACING)
            return order[i];
    return order[0];
}

/* Whether the race waits only for bots that we brought. */
static bool only_our_bots_run(const App *app) {
    const Race *race = &app->client.race;
    for (uint32_t i = 0; i < race->racer_count; i++)
        if (race->standings[i].status == RACER_RACING &&
            !bot_group_has_player(&app->bot_group, race_badge(race, i)->player))
            return false;
    return true;
}

uint32_t race_draw_clock(Rect *panel, const Race *race, uint32_t clock) {
    Pen pen = pen_next_row(panel);
    const Standing *own = race->you == NO_RACER ? NULL : &race->standings[race->you];
    if (own && own->status == RACER_FINISHED)
        pen_write(&pen, attr(STYLE_GOOD), standing_outcome(own).text);
    else
        pen_write(&pen, attr(STYLE_STRONG), duration_tenths(clock).text);

    char text[32];
    uint32_t left = race->rules.time_limit_ms - min_u32(clock, race->rules.time_limit_ms);
    bool hurry = left < LIMIT_SHOWN_FROM_MS;
    if (race->go.go.par_ms.set)
        snprintf(text, sizeof text, "par %s", duration_exact(race->go.go.par_ms.value).text);
    else
        snprintf(text, sizeof text, "fog %u", race->rules.fog);
    if (pen.room < 14)
        pen = pen_next_row(panel);
    pen_write_right(&pen, attr(STYLE_FAINT), text);
    if (hurry) {
        pen = pen_next_row(panel);
        pen_printf(&pen, attr(STYLE_WARNING), "%s left", duration_seconds(left).text);
    }
    return CLOCK_TICK_MS - clock % CLOCK_TICK_MS;
}

static void draw_status(const App *app, Rect *panel) {
    enum { SEED_NOTE_FROM_ROWS = 12 };
    const Race *race = &app->client.race;
    const char *status = NULL;
    Problem delay = events_room(app) ? event_room_delay_note(events_room(app)) : (Problem){""};
    if (race->you == NO_RACER && events_room(app))
        status = delay.text;
    else if (race->you == NO_RACER)
        status = client_seat(&app->client) ? "Watching. You are in the next race." : "Watching";
    else if (race->standings[race->you].status == RACER_FINISHED)
        status = "Finished! Waiting for the others.";
    /* A short panel has one row to spare, and needs the rest for the minimap. */
    bool has_room = !status || panel->height >= SEED_NOTE_FROM_ROWS;
    if (has_room && client_room(&app->client)->seed_chosen && !app->options->local)
        draw_paragraph(panel, attr(STYLE_FAINT), "Host's own seed");
    if (status)
        draw_paragraph(panel, attr(STYLE_ACCENT), status);
}

static void name_keys(const App *app, Hints *hints) {
    const Race *race = &app->client.race;
    if (race_is_running(race)) {
        hints_add(hints, ACTION_FORFEIT, "give up");
    } else {
        if (only_our_bots_run(app) && !events_room(app))
            hints_add(hints, ACTION_CONFIRM, "results now");
        if (race->to_exit || (race->you == NO_RACER && events_room(app)))
            hints_add(hints, ACTION_SWITCH, "follow next");
        hints_add(hints, ACTION_BACK, "leave");
    }
    if (!events_room(app) || race->you != NO_RACER)
        hints_add(hints, ACTION_CHAT, "chat");
    if (client_is_host(&app->client))
        hints_add(hints, ACTION_CANCEL, "cancel race");
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    const Race *race = &app->client.race;
    uint32_t clock = race_clock(race, app->client.now), followed = followed_racer(app);
    MazeLayout layout = maze_view_layout(&race->maze, area);
    Millis moves_at = interpolation_advance(&app->race.shown, race, app->client.now);
    const Cell *cells = app->race.shown.cells;
    camera_follow(&app->race.camera, &layout, &race->maze, cells[followed]);
    maze_view_draw(&layout, app->race.camera, race, cells, NULL);
    if (!race->go.go.walls && !events_room(app)) {
        Rect notice = draw_box(rect_centred(layout.maze, 32, 5), "Fog", true);
        draw_paragraph(&notice, attr(STYLE_PLAIN),
                       "Spectators see this maze when the race is over.");
    }

    Rect panel = layout.panel;
    if (events_room(app))
        event_room_draw_title(app, &panel);
    else
        app_draw_header(app, pen_next_row(&panel),
                        app->options->local ? "mazerace" : client_room(&app->client)->code);
    uint32_t changes_in = race_draw_clock(&panel, race, clock);
    draw_status(app, &panel);
    if (layout.scrolls)
        minimap_draw(&panel, &layout, app->race.camera, race, cells, NULL);
    rect_cut_top(&panel, panel.height >= ROOMY_FROM_ROWS);
    int chat_rows = app->chat.count && panel.height >= ROOMY_FROM_ROWS ? CHAT_ROWS : 0;
    panel.height -= chat_rows;
    standings_draw(&panel, &app->client, followed);
    panel.height += chat_rows;
    chat_draw(&app->chat, panel, false);

    name_keys(app, hints);
    return (uint32_t)earliest(changes_in, moves_at - app->client.now);
}

static void act(App *app, Action action) {
    const Race *race = &app->client.race;
    bool running = race_is_running(race);
    if (action <= ACTION_RIGHT && running)
        steering_press(&app->steering, action_direction(action), race_clock(race, app->client.now));
    else if (action == ACTION_FORFEIT && running)
        app_ask_to_forfeit(app);
    else if (action == ACTION_CANCEL)
        app_ask_to_cancel(app);
    else if (action == ACTION_BACK)
        app_ask_to_leave(app);
    else if (action == ACTION_SWITCH && !running)
        app->race.followed = (followed_racer(app) + 1) % race->racer_count;
    else if (action == ACTION_CONFIRM && only_our_bots_run(app))
        bot_group_forfeit(&app->bot_group);
}

const Screen RACE_SCREEN = {draw, act};
