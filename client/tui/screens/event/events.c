#include "client/tui/screens/event/events.h"

#include <string.h>

#include "base/text.h"

enum { LIST_FRESH_MS = 2000, PAGE_FRESH_MS = 1000 };

static struct {
    Listing list;
    char id[TOKEN_LENGTH + 1]; /* of the event whose page is open, or whose room we are in */
    Listing page;
    bool page_is_stale;
    uint32_t maze_to_confirm;
    bool awaits_room;
    Millis arrived_at;
} events;

Listing *events_list(void) {
    return &events.list;
}

Listing *events_standings(void) {
    return &events.page;
}

void events_select(const char *id) {
    text_copy(events.id, sizeof events.id, id);
    listing_reset(&events.page);
}

const char *events_selected(void) {
    return events.id;
}

const EventPage *events_page(void) {
    return events.page.answer.arena ? &events.page.answer.event : NULL;
}

const EventPage *events_fresh_page(void) {
    return events.page_is_stale ? NULL : events_page();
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

uint32_t events_refresh_list(Ui *ui) {
    Listing *list = &events.list;
    if (listing_wants_fresh_page(list, &ui->client, LIST_FRESH_MS))
        client_send(&ui->client, &(Message){MSG_GET_EVENTS, .list = {list->asked_offset.value}});
    return list->total > 0 ? until_next_second(&ui->client) : LIST_FRESH_MS;
}

uint32_t events_refresh_page(Ui *ui) {
    if (listing_wants_fresh_page(&events.page, &ui->client, PAGE_FRESH_MS))
        client_send(&ui->client,
                    &(Message){MSG_GET_EVENT,
                               .event_request = {events.id, .offset = events.page.asked_offset}});
    return until_next_second(&ui->client);
}

void events_ask_for_room(Ui *ui, Message request) {
    if (events.awaits_room)
        return;
    request.event_request.event = events.id;
    ui_send(ui, request);
    events.awaits_room = ui->client.status == CLIENT_ONLINE;
}

static void ask_to_play(Ui *ui, Optional stage) {
    events_ask_for_room(ui, (Message){MSG_EVENT_PLAY, .event_request = {.stage = stage}});
}

static void spend_attempt(Ui *ui, const char *answer) {
    if (*answer == 'y' && !ui->key_repeats)
        ask_to_play(ui, some(events.maze_to_confirm));
}

/* Only y confirms, so that the key which asked cannot answer by being held down. */
static void ask_to_spend_attempt(Ui *ui, const EventPage *page, uint32_t maze) {
    uint32_t left = events_attempts_left(page, maze);
    if (left == 0) {
        ui_toast(ui, formatted("you have no attempts left on maze %u", maze + 1).text);
        return;
    }
    Text attempt =
        left == 1 ? (Text){"your last attempt"} : formatted("1 of your %u attempts", left);
    Text question =
        formatted("Use %s on maze %u? It counts from go. (y/n)", attempt.text, maze + 1);
    events.maze_to_confirm = maze;
    ui_ask(ui, PROMPT_ONE_KEY, question.text, 1, spend_attempt);
}

void events_sign_up(Ui *ui) {
    if (!ui->key_repeats)
        ui_send(ui, (Message){MSG_EVENT_SIGN_UP, .event_request = {events.id}});
}

static void withdraw(Ui *ui, const char *answer) {
    if (*answer == 'y')
        ui_send(ui, (Message){MSG_EVENT_WITHDRAW, .event_request = {events.id}});
}

void events_ask_to_withdraw(Ui *ui) {
    ui_ask(ui, PROMPT_ONE_KEY, "Withdraw from this event? (y/n)", 1, withdraw);
}

void events_play(Ui *ui, Optional stage, bool at_once) {
    const EventPage *page = events_page();
    if (!page)
        return;
    if (stage_kind(page->plan.format) != STAGE_MAZE)
        ask_to_play(ui, (Optional){0});
    else if (!page->summary.can_play)
        ui_toast(ui, page->summary.why_not ? page->summary.why_not : "you cannot play now");
    else if (!at_once)
        ask_to_spend_attempt(ui, page, value_or(stage, page->summary.stage.value));
    else if (!ui->key_repeats)
        ask_to_play(ui, stage);
}

bool events_is_arrival(const Ui *ui, const Message *message) {
    return message->type == MSG_ROOM && (message->room.event || events.awaits_room) &&
           strcmp(message->room.code, ui->event_room.text) != 0;
}

Millis events_arrived_at(void) {
    return events.arrived_at;
}

static bool take_page(Ui *ui, Message *message) {
    /* Only a command line can name an event that is not there. */
    if (message_refuses(message, MSG_GET_EVENT) &&
        error_code_named(message->error.code) == ERROR_NO_SUCH_EVENT && !events.list.answer.arena &&
        !events_page())
        client_fail(&ui->client, message->error.message);
    ListingResult result = listing_take(&events.page, message, MSG_GET_EVENT, MSG_EVENT);
    if (result == LISTING_NEW_PAGE) {
        events.page.total = message->event.summary.entrants;
        events.page_is_stale = false;
        text_copy(events.id, sizeof events.id, message->event.summary.id);
    }
    return result != LISTING_OTHER_MESSAGE;
}

bool events_take(Ui *ui, Message *message) {
    ListingResult list = listing_take(&events.list, message, MSG_GET_EVENTS, MSG_EVENTS);
    if (list == LISTING_NEW_PAGE)
        events.list.total = message->events.total;
    if (list != LISTING_OTHER_MESSAGE || take_page(ui, message))
        return true;
    if (message->type == MSG_REPORT && message->report.text) { /* on signing up or withdrawing */
        ui_toast(ui, message->report.text);
        events.page.asked_offset.set = false;
        return true;
    }
    bool arrives = events_is_arrival(ui, message);
    if (arrives) {
        text_copy(ui->event_room.text, sizeof ui->event_room.text, message->room.code);
        events.arrived_at = ui->client.now;
    }
    if (arrives || message->type == MSG_RESULTS ||
        (message->type == MSG_LEFT && ui->event_room.text[0])) {
        events.page.asked_offset.set = false;
        events.page_is_stale = true;
    }
    if (arrives || message->type == MSG_WELCOME || events_refuses_room(message))
        events.awaits_room = false;
    return false;
}

void events_free(void) {
    listing_reset(&events.list);
    listing_reset(&events.page);
}
