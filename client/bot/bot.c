#include "client/bot/bot.h"

/* Whether a `ready` could take a match's results off the screen of someone who is reading them. */
static bool would_rush(const RoomInfo *room) {
    if (room->phase != PHASE_RESULTS || !room->match)
        return false;
    bool has_people = false, has_unready = false;
    for (const SeatInfo *seat = room->seats; seat < room->seats + room->seats_count; seat++) {
        has_people |= !seat->badge.bot && !seat->away;
        has_unready |= !seat->badge.bot && !seat->away && !seat->ready;
    }
    return has_people ? has_unready : room->spectators > 0 && room->match->continues;
}

/* The wish is compared with the room's, so a `ready` lost with a connection is sent again. */
static void declare_readiness(Bot *bot) {
    const RoomInfo *room = client_room(&bot->client);
    const SeatInfo *seat = client_seat(&bot->client);
    bool between_races = room && (room->phase == PHASE_LOBBY || room->phase == PHASE_RESULTS);
    bool ready = bot->config.ready && !(bot->config.plays_match && room && would_rush(room));
    if (!seat || !between_races || seat->ready == ready)
        bot->declared = false;
    else if (!bot->declared)
        bot->declared = client_send(&bot->client, &(Message){MSG_READY, .ready = {ready}});
}

/* Enters the event again, or quits, when that is due. Returns whether it used the message. */
static bool follow_event(Bot *bot, const Message *message) {
    enum { RETRY_MS = 250 };
    Client *client = &bot->client;
    ErrorCode refusal = message_refuses(message, bot->config.entry.type)
                            ? error_code_named(message->error.code)
                            : ERROR_NONE;
    if (refusal == ERROR_NOT_YET || refusal == ERROR_TOO_MANY_REQUESTS)
        bot->entry_due = client->now + RETRY_MS;
    else if (refusal == ERROR_CANNOT_PLAY && bot->has_entered)
        client_quit(client);
    else if (message->type == MSG_RESULTS ||
             (message->type == MSG_LEFT && error_code_named(message->notice.code) != ERROR_LEFT))
        bot->entry_due = client->now;
    else
        return message->type == MSG_LEFT;
    bot->has_entered = true;
    return true;
}

/* Whether the message ends the bot's game for good. When the others leave a rated room before go,
 * the server puts the bot back in the queue. */
static bool is_dismissal(const Bot *bot, const Message *message) {
    if (message->type != MSG_LEFT && message->type != MSG_UNQUEUED)
        return false;
    ErrorCode code = error_code_named(message->notice.code);
    return code != ERROR_MOVED && (code != ERROR_GAME_OVER || bot->config.entry.type != MSG_QUEUE);
}

static void on_message(void *owner, Message *message) {
    Bot *bot = owner;
    Client *client = &bot->client;
    if (bot->config.on_message)
        bot->config.on_message(bot->config.owner, message);
    partner_take(&bot->partner, client, message);
    if (bot->config.plays_whole_event && follow_event(bot, message))
        return;

    if (message->type == MSG_WELCOME) {
        bot->declared = false;
        bot->entry_due = NEVER;
        if (!message->welcome.room)
            client_send(client, &bot->config.entry);
    } else if (message->type == MSG_ROOM) {
        declare_readiness(bot);
    } else if (message->type == MSG_GO && !client->race.resumed) {
        planner_prepare(&bot->planner, &client->race.maze);
    } else if (is_dismissal(bot, message)) {
        client_fail(client, message->notice.message);
    } else if (message_refuses(message, bot->config.entry.type)) {
        client_fail(client, message->error.message);
    }
}

static Millis on_tick(void *owner, Millis now) {
    Bot *bot = owner;
    if (now >= bot->entry_due) {
        bot->entry_due = NEVER;
        client_send(&bot->client, &bot->config.entry);
    }
    return earliest(bot->entry_due, partner_act(&bot->partner, &bot->client, now));
}

Intent bot_next_step(void *planner, const Race *race) {
    return planner_next(planner,
                        &(Outlook){&race->maze, &race->rules, &race->predicted, race->to_exit});
}

void bot_init(Bot *bot, const BotConfig *config) {
    *bot = (Bot){.config = *config, .entry_due = NEVER};
    planner_init(&bot->planner, config->profile, config->seed);
    ClientConfig client = {
        .name = config->name ? config->name : profile_bot_name(config->profile),
        .any_name = !config->name,
        .invitation = config->invitation,
        .bot = true,
        .is_local = config->is_local,
        .keyring = config->name ? config->keyring : (Keyring){0},
        .step_source = {bot_next_step, &bot->planner},
        .on_message = on_message,
        .on_tick = on_tick,
        .owner = bot,
        .trace = config->trace,
    };
    client_init(&bot->client, &client);
}

void bot_free(Bot *bot) {
    client_free(&bot->client);
    planner_free(&bot->planner);
    partner_free(&bot->partner);
}

void bot_set_ready(Bot *bot, bool ready) {
    bot->declared &= ready == bot->config.ready;
    bot->config.ready = ready;
    declare_readiness(bot);
}
