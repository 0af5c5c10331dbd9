#include "client/tui/screens/game/results.h"

#include <string.h>

#include <stdlib.h>

#include "client/io/link.h"
#include "client/tui/screens/common/view.h"
#include "client/tui/screens/event/events.h"
#include "client/tui/screens/records/leaderboard.h"
#include "client/tui/screens/records/leaderboard_list.h"
#include "client/tui/screens/records/ratings.h"
#include "client/tui/screens/records/replay.h"
#include "maze/solve.h"

const char *settings_why_unranked(const SettingsPatch *settings) {
    if (settings->show_explorer.value)
        return "Unranked: the navigator sees the explorer.";
    return settings->fog.value ? "Unranked: spectators see through the fog."
                               : "Unranked: spectators see the map.";
}

/* Returns NULL if the result was ranked, or there is no time to rank. */
static const char *why_unranked(const Client *client) {
    const Results *results = client_results(client);
    const Result *own = client_own_result(client);
    const RoomInfo *room = client_room(client);
    if (room->event)
        return NULL;
    if (own && own->guest.value)
        return "Unranked: you are a guest.";
    if (!results->ranked && !room->ranked)
        return settings_why_unranked(&room->settings);
    if (!results->ranked && results->secret_until.set)
        return "Unranked: only the day's first attempt counts.";
    if (!results->ranked)
        return "Unranked.";
    if (!own || !own->time_ms.set || own->rank.set || !client->coop.active)
        return NULL;
    const Result *partner = &results->racers[1 - client->coop.role];
    if (!partner->guest.value)
        return "Unranked: a pair needs two names.";
    return partner->badge.bot ? "Unranked: your partner is a bot with no claimed name."
                              : "Unranked: your partner is a guest.";
}

void results_draw_saving(Rect *area, const Client *client) {
    const Results *results = client_results(client);
    const Result *own = client_own_result(client);
    Text sentence = {"Saved."};
    if (!results->run) {
        const char *why = results->unsaved ? results->unsaved : "this server keeps no records";
        sentence = strstr(why, "not saved") ? as_sentence(why) : formatted("NOT saved: %s.", why);
        draw_paragraph(area, attr(STYLE_WARNING), sentence.text);
        return;
    }
    bool is_best = own && own->personal_best.value;
    if (is_best)
        draw_paragraph(area, attr(STYLE_GOOD), "Personal best!");
    if (own && own->rank.set)
        sentence =
            formatted(is_best ? "Saved. Rank %u" : "Saved. Your rank is %u", own->rank.value);
    const char *unranked = why_unranked(client);
    Text told = formatted("Unranked: %s.", results->why_unranked ? results->why_unranked : "");
    unranked = results->why_unranked ? told.text : unranked;
    if (own && own->held.value)
        unranked = "Unusually fast, so it is ranked once a moderator has looked at it.";
    if (unranked)
        sentence = formatted("Saved. %s", unranked);
    draw_paragraph(area, attr(unranked ? STYLE_WARNING : STYLE_PLAIN), sentence.text);
}

bool results_show_route(const Ui *ui) {
    if (!ui->client.race.to_exit) /* A maze that is still secret keeps its fog. */
        return false;
    if (!client_event(&ui->client))
        return true;
    const EventPage *page = events_page();
    if (!page)
        return false;
    /* The other rooms of a large heat may still be racing on this maze. */
    bool is_shared = page->plan.same_maze || (stage_kind(page->plan.format) == STAGE_HEAT &&
                                              page->summary.entrants > MAX_RACERS);
    return !is_shared || page->summary.state == EVENT_CLOSED;
}

void results_draw_timing_notes(Rect *area, const Results *results) {
    bool any = false;
    for (uint32_t i = 0; i < results->racers_count; i++)
        any |= results->racers[i].badge.over_ssh.value;
    if (any)
        draw_paragraph(area, attr(STYLE_FAINT), "Over ssh, ping counts.");
    if (results->outage_ms.set)
        draw_paragraph(area, attr(STYLE_FAINT),
                       formatted("Server away %.1f s.", results->outage_ms.value / 1e3).text);
}

MazeLayout results_draw_maze(Ui *ui, Rect area, Cell cell) {
    const Race *race = &ui->client.race;
    ui->camera.looks_around = false; /* Here the arrows always scroll. */
    MazeLayout layout = view_frame(ui->zoom, &ui->camera, &race->maze, area, cell);
    uint8_t *shortest = results_show_route(ui) ? maze_route(&race->maze) : NULL;
    maze_view_draw(&layout, ui->camera, race, race->cells, shortest);
    free(shortest);
    return layout;
}

/* A rated room has one race, and no host. Returns whether it used the action. */
static bool act_in_rated_room(Ui *ui, Action action) {
    if (action == ACTION_CONFIRM && client_seat(&ui->client) && !ui->key_repeats) {
        ui_send(ui, (Message){MSG_LEAVE});
        ui_send(ui, (Message){MSG_QUEUE});
    } else if (action == ACTION_BACK) {
        ui_ask_to_leave(ui);
    } else if (action == ACTION_BOARDS) {
        ui->app->open(ui, &RATINGS_SCREEN);
    } else {
        return action == ACTION_CONFIRM || action == ACTION_START;
    }
    return true;
}

void results_act(Ui *ui, Action action) {
    const Results *results = client_results(&ui->client);
    view_scroll(&ui->camera, action);
    if (client_is_in_rated_room(&ui->client) && act_in_rated_room(ui, action))
        return;
    if (action == ACTION_ZOOM) {
        view_act(ui, &ui->camera, action);
    } else if (action == ACTION_CONFIRM) {
        ui_toggle_ready(ui);
    } else if (action == ACTION_BACK && ui_is_practice(ui)) {
        ui_ask_to_leave(ui);
    } else if (action == ACTION_BACK) {
        ui->results_dismissed = true;
    } else if (action == ACTION_START) {
        ui_send(ui, (Message){MSG_START});
    } else if (action == ACTION_BOARDS) {
        ui->app->open(ui, &LEADERBOARD_LIST_SCREEN);
        if (results->board) {
            BoardOptions board = *results->board;
            board.average = some(results->average != NULL);
            leaderboard_open_described(ui, &board);
        }
    } else if (action == ACTION_WATCH && results->run) {
        replay_watch(ui, results->run, ui->client.name);
    } else if (action == ACTION_WATCH) {
        ui_toast(ui, "this game was not saved, so it has no replay");
    }
}

void results_write_exit_note(Ui *ui) {
    const Results *results = client_results(&ui->client);
    const SettingsPatch *settings = &client_room(&ui->client)->settings;
    Address shared = link_address_to_share(&ui->client, ui->address);
    const char *mode =
        results->board && results->board->mode ? results->board->mode : settings->mode;
    Buffer *text = &ui->exit_note;
    const RoomEvent *event = client_event(&ui->client);
    buffer_free(text);
    if (event) {
        buffer_printf(text, "To return to %s:\n  %s\n", event->name,
                      join_line("join", &shared, formatted("--event %.8s", event->id).text).text);
        return;
    }
    buffer_add_text(text, "To race the last maze again:\n  ");
    if (results->maze)
        buffer_printf(text, "mazerace play --id %s", results->maze);
    else if (ui->is_local)
        buffer_add_text(text, "mazerace play --daily");
    else
        buffer_add_text(text, join_line("join", &shared, "--create --daily").text);
    if (results->maze && mode && !settings_describe_mode(&(SettingsPatch){mode}, MODE_RACE))
        buffer_printf(text, " --mode %s", mode);
    buffer_add_text(text, "\n");
    if (!results->run)
        return;
    buffer_add_text(text, "To watch its replay");
    if (results->secret_until.set)
        buffer_printf(text, ", from %s UTC", date_minute(results->secret_until.value).text);
    buffer_printf(text, ":\n  mazerace replay watch %s %s\n",
                  ui->is_local ? "local" : address_format(ui->address).text, results->run);
}
