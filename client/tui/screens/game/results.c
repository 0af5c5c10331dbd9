/* Telling the player what became of a result: on the results, and again on leaving. */
#include "client/tui/app.h"
#include "client/tui/modes.h"

/* NULL if it was ranked, or there is no time to rank. */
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
    return results->racers[1 - client->coop.role].guest.value ? "Unranked: your partner is a guest."
                                                              : "Unranked: a pair needs two names.";
}

void saving_draw(Rect *area, const Client *client) {
    const Results *results = client_results(client);
    const Result *own = client_own_result(client);
    Problem sentence = {"Saved."};
    if (!results->run) {
        problem_set(&sentence, "NOT saved: %s.",
                    results->unsaved ? results->unsaved : "this server keeps no records");
        draw_paragraph(area, attr(STYLE_WARNING), sentence.text);
        return;
    }
    bool is_best = own && own->personal_best.value;
    if (is_best)
        draw_paragraph(area, attr(STYLE_GOOD), "Personal best!");
    if (own && own->rank.set)
        problem_set(&sentence, is_best ? "Saved. Rank %u" : "Saved. Your rank is %u",
                    own->rank.value);
    const char *unranked = why_unranked(client);
    if (unranked)
        problem_set(&sentence, "Saved. %s", unranked);
    draw_paragraph(area, attr(unranked ? STYLE_WARNING : STYLE_PLAIN), sentence.text);
}

void saving_write_farewell(App *app, const Results *results) {
    const SettingsPatch *settings = &client_room(&app->client)->settings;
    AddressText address = address_format(&app->options->address);
    const char *mode =
        results->board && results->board->mode ? results->board->mode : settings->mode;
    Buffer *text = &app->farewell;
    const RoomEvent *event = events_room(app);
    buffer_free(text);
    if (event) {
        buffer_printf(text, "To return to %s:\n  mazerace join %s --event %.8s\n", event->name,
                      address.text, event->id);
        return;
    }
    buffer_add_text(text, "To race the last maze again:\n  mazerace ");
    if (results->maze)
        buffer_printf(text, "play --id %s", results->maze);
    else if (app->options->local)
        buffer_add_text(text, "play --daily");
    else
        buffer_printf(text, "join %s --create --daily", address.text);
    if (results->maze && mode && !settings_describe_mode(&(SettingsPatch){mode}, MODE_RACE))
        buffer_printf(text, " --mode %s", mode);
    buffer_add_text(text, "\n");
    if (!results->run)
        return;
    buffer_add_text(text, "To watch its replay");
    if (results->secret_until.set)
        buffer_printf(text, ", from %s UTC", date_minute(results->secret_until.value).text);
    buffer_printf(text, ":\n  mazerace replay watch %s %s\n",
                  app->options->local ? "local" : address.text, results->run);
}
