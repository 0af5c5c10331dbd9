#include "client/tui/screens/event/events.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "client/tui/app.h"

enum { LIST_FRESH_MS = 2000, PAGE_FRESH_MS = 1000 };

Problem sentence_from(const char *clause) {
    Problem sentence;
    problem_set(&sentence, "%s.", clause);
    sentence.text[0] = (char)toupper((unsigned char)sentence.text[0]);
    return sentence;
}

const EventPage *events_page(const App *app) {
    return app->events.page.answer.arena ? &app->events.page.answer.event : NULL;
}

const EventPage *events_fresh_page(const App *app) {
    return app->events.page_is_stale ? NULL : events_page(app);
}

const RoomEvent *events_room(const App *app) {
    const RoomInfo *room = client_room(&app->client);
    return room ? room->event : NULL;
}

bool events_is_practice(const App *app) {
    return app->events.room.text[0] && !events_room(app);
}

uint32_t events_attempts_left(const EventPage *page, uint32_t maze) {
    if (page->own_count > 0 && maze < page->own->stages_count)
        return page->own->stages[maze].attempts_left.value;
    return page->summary.attempts_left.set ? page->plan.attempts : 0;
}

/* Countdowns change with the server's seconds. */
static uint32_t until_next_second(const Client *client) {
    return 1000 - (uint32_t)((client->now - client->welcomed_at) % 1000);
}

uint32_t events_refresh_list(App *app) {
    Listing *list = &app->events.list;
    if (listing_wants_fresh_page(list, app, LIST_FRESH_MS))
        client_send(&app->client, &(Message){MSG_GET_EVENTS, .list = {list->asked_offset.value}});
    return list->total > 0 ? until_next_second(&app->client) : LIST_FRESH_MS;
}

uint32_t events_refresh_page(App *app) {
    Events *events = &app->events;
    if (listing_wants_fresh_page(&events->page, app, PAGE_FRESH_MS))
        client_send(
            &app->client,
            &(Message){MSG_GET_EVENT, .about = {events->id, .offset = events->page.asked_offset}});
    return until_next_second(&app->client);
}

void events_refresh_runs(App *app) {
    Events *events = &app->events;
    if (listing_wants_fresh_page(&events->runs, app, LIST_FRESH_MS))
        client_send(&app->client,
                    &(Message){MSG_GET_EVENT_RUNS,
                               .about = {events->id, .offset = events->runs.asked_offset,
                                         .name = events->runs_of}});
}

static void turn_to(Events *events, const char *id) {
    text_copy(events->id, sizeof events->id, id);
    listing_reset(&events->page);
    events->tab = TAB_STAGES;
    events->stage.set = false;
    events->rules_row = 0;
    events->news.text[0] = '\0';
}

void events_open_page(App *app, const char *id) {
    turn_to(&app->events, id);
    app_open(app, &EVENT_SCREEN);
}

static void ask_for_room(App *app, MessageType type, EventRequest request) {
    request.event = app->events.id;
    if (app->events.awaits_room)
        return;
    app_send(app, (Message){type, .about = request});
    app->events.awaits_room = app->client.status == CLIENT_ONLINE;
}

static void spend_attempt(App *app, const char *answer) {
    if (tolower((unsigned char)*answer) == 'y' && !app->key.repeats)
        ask_for_room(app, MSG_EVENT_PLAY, (EventRequest){.stage = app->events.stage_to_confirm});
}

/* Only y agrees, so that the key which asked cannot answer by being held. */
static void ask_to_spend_attempt(App *app, const EventPage *page, uint32_t maze) {
    uint32_t left = events_attempts_left(page, maze);
    Problem question;
    if (left == 0) {
        problem_set(&question, "you have no attempts left on maze %u", maze + 1);
        app_toast(app, question.text);
        return;
    }
    if (left == 1)
        problem_set(&question, "Use your last attempt on maze %u?", maze + 1);
    else
        problem_set(&question, "Use 1 of your %u attempts on maze %u?", left, maze + 1);
    problem_set(&question, "%s It counts from go. (y/n)", question.text);
    app->events.stage_to_confirm = some(maze);
    app_ask(app, PROMPT_ONE_KEY, question.text, 1, spend_attempt);
}

void events_play(App *app, Optional stage, bool at_once) {
    const EventPage *page = events_page(app);
    if (!page)
        return;
    if (page->plan.format != EVENT_TIME_ATTACK)
        ask_for_room(app, MSG_EVENT_PLAY, (EventRequest){0});
    else if (!page->summary.can_play)
        app_toast(app, page->summary.why_not ? page->summary.why_not : "you cannot play now");
    else if (!at_once)
        ask_to_spend_attempt(app, page, value_or(stage, page->summary.stage.value));
    else if (!app->key.repeats)
        ask_for_room(app, MSG_EVENT_PLAY, (EventRequest){.stage = stage});
}

void events_practise(App *app) {
    ask_for_room(app, MSG_EVENT_PLAY, (EventRequest){.practice = some(true)});
}

void events_watch(App *app, Optional stage) {
    ask_for_room(app, MSG_EVENT_WATCH, (EventRequest){.stage = stage});
}

static void outdate_page(Events *events) {
    events->page.asked_offset.set = events->runs.asked_offset.set = false;
    events->page_is_stale = true;
}

static void take_room(App *app, const RoomInfo *room) {
    Events *events = &app->events;
    if (strcmp(room->code, events->room.text) == 0 || !(room->event || events->awaits_room))
        return;
    if (room->event && strcmp(room->event->id, events->id) != 0)
        turn_to(events, room->event->id);
    text_copy(events->room.text, sizeof events->room.text, room->code);
    events->awaits_room = false;
    events->came_at = app->client.now;
    events->news.text[0] = '\0';
    outdate_page(events);
    app_close_all(app);
}

static void take_left(App *app, const Notice *reason) {
    Events *events = &app->events;
    if (!events->room.text[0])
        return;
    events->room.text[0] = '\0';
    events->tab = TAB_STAGES;
    events->stage.set = false;
    outdate_page(events);
    if (error_code_named(reason->code) != ERROR_LEFT)
        events->news = sentence_from(reason->message);
    app_close_all(app);
    app_open(app, &EVENT_SCREEN);
}

static void take_page(App *app, Message *message) {
    Events *events = &app->events;
    /* Only a command line can name an event that is not there. */
    if (message->type == MSG_ERROR &&
        error_code_named(message->error.code) == ERROR_NO_SUCH_EVENT &&
        !events->list.answer.arena && !events_page(app))
        client_fail(&app->client, message->error.message);
    if (!listing_take(&events->page, message))
        return;
    events->page.total = message->event.summary.entrants;
    events->page_is_stale = false;
    text_copy(events->id, sizeof events->id, message->event.summary.id);
}

/* Returns whether the page tells of it. */
static bool take_refusal(App *app, const Error *error) {
    app->events.awaits_room = false;
    app->has_entered = true; /* So a reconnection does not try the command line's entry again. */
    if (client_room(&app->client))
        return false;
    app->events.news = sentence_from(error->message);
    return true;
}

static void take_welcome(App *app, const Welcome *welcome) {
    Events *events = &app->events;
    listing_ask_again(&events->list);
    listing_ask_again(&events->page);
    listing_ask_again(&events->runs);
    events->awaits_room =
        app->options->event && app->options->has_entry && !app->has_entered && !welcome->room;
    if (app->options->event && !events->id[0])
        events_open_page(app, app->options->event);
}

bool events_take(App *app, Message *message) {
    Events *events = &app->events;
    if (message_answers(message, MSG_GET_EVENTS, MSG_EVENTS)) {
        if (listing_take(&events->list, message))
            events->list.total = message->events.total;
        return true;
    }
    if (message_answers(message, MSG_GET_EVENT_RUNS, MSG_EVENT_RUNS)) {
        if (listing_take(&events->runs, message))
            events->runs.total = message->event_runs.total;
        return true;
    }
    if (message_answers(message, MSG_GET_EVENT, MSG_EVENT)) {
        take_page(app, message);
        return true;
    }
    if (message->type == MSG_ERROR && (message_answers(message, MSG_EVENT_PLAY, MSG_ROOM) ||
                                       message_answers(message, MSG_EVENT_WATCH, MSG_ROOM)))
        return take_refusal(app, &message->error);
    if (message->type == MSG_WELCOME)
        take_welcome(app, &message->welcome);
    else if (message->type == MSG_ROOM)
        take_room(app, &message->room);
    else if (message->type == MSG_LEFT)
        take_left(app, &message->notice);
    else if (message->type == MSG_RESULTS)
        outdate_page(events);
    else if (message->type == MSG_GO && events_room(app))
        app_close_all(app);
    return false;
}

void events_free(Events *events) {
    listing_reset(&events->list);
    listing_reset(&events->page);
    listing_reset(&events->runs);
}
