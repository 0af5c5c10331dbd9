/* What is known of a server's events, and the requests that lead into their rooms. */
#pragma once

#include "client/tui/screens/common/ui.h"
#include "client/tui/widgets/listing.h"

/* Takes the answers about events, and returns whether the message was one. */
bool events_take(Ui *ui, Message *message);
void events_free(void);

/* The list of events, and the standings on the selected event's page. */
Listing *events_list(void);
Listing *events_standings(void);

/* Forgets the last event's page. `id` may be only the start of an ID. */
void events_select(const char *id);
const char *events_selected(void);

/* These keep an answer fresh while a screen shows it, and return when to call them again. */
uint32_t events_refresh_list(Ui *ui);
uint32_t events_refresh_page(Ui *ui);

/* Returns NULL until the page has come. */
const EventPage *events_page(void);

/* Also returns NULL while the page is from before our last game, and could offer a spent attempt.
 */
const EventPage *events_fresh_page(void);

/* Counts our attempts that are left on one maze of a time attack. */
uint32_t events_attempts_left(const EventPage *page, uint32_t maze);

/* Sends an `event_play` or `event_watch` for the selected event, unless one is still unanswered. */
void events_ask_for_room(Ui *ui, Message request);

/* Without a stage, the server chooses. Spending an attempt is confirmed first, unless `at_once`. */
void events_play(Ui *ui, Optional stage, bool at_once);

/* For an event that has not opened. Withdrawing is confirmed first. */
void events_sign_up(Ui *ui);
void events_ask_to_withdraw(Ui *ui);

static inline bool events_refuses_room(const Message *message) {
    return message_refuses(message, MSG_EVENT_PLAY) || message_refuses(message, MSG_EVENT_WATCH);
}

/* Whether the message brings us into a room from an event. Call it before events_take. */
bool events_is_arrival(const Ui *ui, const Message *message);
Millis events_arrived_at(void);
