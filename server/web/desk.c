#include "server/web/desk.h"

#include "base/memory.h"
#include "net/loop.h"
#include "server/web/reply.h"
#include "server/web/visitor.h"

enum { MOST_TALKING = 16, MOST_TALKING_HEAVY = 2, CONNECTIONS_FOR_EACH_WAITING = 2 };

static const HttpRefusal BUSY = {503, "server_busy", "the server is busy: try again in a moment"};
static const HttpRefusal STOPPING = {503, "shutdown", "the server is shutting down"};

struct Ticket {
    uv_work_t work;
    Web *web;
    Visitor *visitor; /* NULL once it has gone */
    ApiCall *call;
    bool is_heavy;
    bool is_talking; /* it has one of the desk's places, until it ends */
    Spot waiting;    /* for a place, or for the worker */
    Chore chore;
    SlotId web_spectator;
    Buffer heard;
    bool was_hung_up_on;
};

static void admit_next(Web *web) {
    Desk *desk = &web->desk;
    while (desk->talking < MOST_TALKING) {
        Ticket *ticket = desk->talking_heavy < MOST_TALKING_HEAVY && desk->heavy.first
                             ? waitlist_take(&desk->heavy)
                             : waitlist_take(&desk->light);
        if (!ticket)
            return;
        ticket->is_talking = true;
        desk->talking++;
        desk->talking_heavy += ticket->is_heavy;
        visitor_enter(ticket->visitor, VISIT_ASKING);
        agenda_add(&web->agenda, &ticket->chore);
    }
}

/* Returns its visitor, if any. */
static Visitor *part_from_visitor(Ticket *ticket) {
    Visitor *visitor = ticket->visitor;
    if (visitor)
        visitor->ticket = NULL;
    ticket->visitor = NULL;
    return visitor;
}

static void ticket_free(Ticket *ticket) {
    Web *web = ticket->web;
    waitlist_leave(&ticket->waiting);
    waitlist_leave(&ticket->chore.spot);
    if (ticket->web_spectator)
        pump_close_web_spectator(web->pump, ticket->web_spectator);
    if (ticket->is_talking) {
        web->desk.talking--;
        web->desk.talking_heavy -= ticket->is_heavy;
        admit_next(web);
        web_review_stop(web);
    }
    api_call_free(ticket->call);
    buffer_free(&ticket->heard);
    free(ticket);
}

static void refuse(Ticket *ticket, HttpRefusal refusal) {
    Visitor *visitor = part_from_visitor(ticket);
    ticket_free(ticket);
    if (visitor)
        reply_with_refusal(visitor, refusal);
}

static void answer(Ticket *ticket) {
    Visitor *visitor = part_from_visitor(ticket);
    Response response = api_call_take_response(ticket->call);
    ticket_free(ticket);
    reply_with(visitor, &response);
}

static void on_reply(void *owner, const uint8_t *bytes, size_t length, bool last) {
    Ticket *ticket = owner;
    buffer_append(&ticket->heard, bytes, length);
    ticket->was_hung_up_on = last;
    agenda_add(&ticket->web->agenda, &ticket->chore);
}

static void ask(Ticket *ticket) {
    Pump *pump = ticket->web->pump;
    if (!ticket->web_spectator)
        ticket->web_spectator =
            pump_open_web_spectator(pump, &ticket->visitor->address, on_reply, ticket);
    Buffer question = {0};
    api_call_take_query(ticket->call, &question);
    pump_feed_web_spectator(pump, ticket->web_spectator, &question);
    buffer_free(&question);
}

static void do_work(uv_work_t *work) {
    worker_give_way();
    api_call_work(((Ticket *)work)->call);
}

static Lane *lane_of(const Ticket *ticket) {
    return ticket->is_heavy ? &ticket->web->desk.heavy_work : &ticket->web->desk.light_work;
}

static void start_worker(Web *web, Lane *lane);

static void after_work(uv_work_t *work, int status) {
    (void)status;
    Ticket *ticket = (Ticket *)work;
    lane_of(ticket)->is_working = false;
    agenda_add(&ticket->web->agenda, &ticket->chore);
    start_worker(ticket->web, lane_of(ticket));
}

static void start_worker(Web *web, Lane *lane) {
    while (!lane->is_working && lane->waiting.first) {
        Ticket *ticket = waitlist_take(&lane->waiting);
        lane->is_working = ticket->visitor && !web->stops_at;
        if (lane->is_working)
            uv_queue_work(web->agenda.idle.loop, &ticket->work, do_work, after_work);
        else
            agenda_add(&web->agenda, &ticket->chore);
    }
}

/* With its web spectator gone, nothing can bring the ticket up while another thread has it. */
static void await_worker(Ticket *ticket) {
    pump_close_web_spectator(ticket->web->pump, ticket->web_spectator);
    waitlist_join(&lane_of(ticket)->waiting, &ticket->waiting);
    start_worker(ticket->web, lane_of(ticket));
}

/* An abandoned ticket keeps its place until the core has answered. Or else those who give up could
 * pile up queries in the store. */
static void go_on(void *owner) {
    Ticket *ticket = owner;
    if (ticket->heard.length > 0 && api_call_state(ticket->call) == API_CALL_AWAITS_REPLY)
        api_call_receive(ticket->call, ticket->heard.bytes, ticket->heard.length);
    buffer_free(&ticket->heard);
    ApiCallState need = api_call_state(ticket->call);
    if (need == API_CALL_AWAITS_REPLY && !ticket->was_hung_up_on)
        return;
    if (!ticket->visitor)
        ticket_free(ticket);
    else if (need == API_CALL_DONE)
        answer(ticket);
    else if (ticket->web->stops_at)
        refuse(ticket, STOPPING);
    else if (need == API_CALL_NEEDS_WORK)
        await_worker(ticket);
    else if (ticket->was_hung_up_on)
        refuse(ticket, BUSY);
    else
        ask(ticket);
}

static bool is_full(const Web *web, const Ticket *ticket) {
    const Waitlist *line = ticket->is_heavy ? &web->desk.heavy : &web->desk.light;
    return line->count > 0 &&
           line->count >= web->config.max_connections / CONNECTIONS_FOR_EACH_WAITING;
}

void desk_take(Visitor *visitor, const Request *request) {
    Web *web = visitor->web;
    Ticket *ticket = visitor->ticket = MEM_NEW(Ticket);
    *ticket = (Ticket){.web = web,
                       .visitor = visitor,
                       .call = api_call_new(request),
                       .waiting = {ticket},
                       .chore = {{ticket}, go_on}};
    ticket->is_heavy = api_call_is_heavy(ticket->call);
    if (api_call_state(ticket->call) == API_CALL_DONE) {
        answer(ticket);
    } else if (is_full(web, ticket)) {
        refuse(ticket, BUSY);
    } else {
        visitor_enter(visitor, VISIT_QUEUED);
        waitlist_join(ticket->is_heavy ? &web->desk.heavy : &web->desk.light, &ticket->waiting);
        admit_next(web);
    }
}

void desk_time_out(Visitor *visitor) {
    desk_abandon(visitor);
    reply_with_refusal(visitor, BUSY);
}

void desk_abandon(Visitor *visitor) {
    Ticket *ticket = visitor->ticket;
    if (!ticket)
        return;
    part_from_visitor(ticket);
    if (!ticket->is_talking)
        ticket_free(ticket);
}

void desk_close(Web *web) {
    Desk *desk = &web->desk;
    for (Ticket *ticket; (ticket = waitlist_take(desk->light.first ? &desk->light : &desk->heavy));)
        refuse(ticket, STOPPING);
}
