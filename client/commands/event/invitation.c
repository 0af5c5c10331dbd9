#include "client/commands/event/invitation.h"

#include <ctype.h>

#include "client/core/event_words.h"
#include "files/files.h"

bool inviter_asks_for_link(const Inviter *inviter, Client *client) {
    if (!client->has_web_play || inviter->lobby_url.length > 0)
        return false;
    Message request = link_ask_for_web_link(inviter->server);
    request_follow_up_for(client, &request, MSG_LINK);
    return true;
}

void inviter_take_link(Inviter *inviter, const WebLink *link) {
    buffer_add_text(&inviter->lobby_url, *link->url ? link->url : "#/play");
}

json_t *inviter_link(Inviter *inviter, const char *id, const RosterEntry *entry) {
    if (inviter->lobby_url.length == 0)
        return NULL;
    Buffer url = {0};
    buffer_printf(&url, "%s?event=%.8s", buffer_text(&inviter->lobby_url), id);
    if (entry) {
        buffer_add_text(&url, "&name=");
        url_add_escaped(&url, entry->name, "");
    }
    if (entry && entry->code)
        buffer_printf(&url, "&invitation=%s", entry->code);
    json_t *link = json_string(buffer_text(&url));
    buffer_free(&url);
    return link;
}

static void add_ways_in(Inviter *inviter, const Client *client, const char *id,
                        const RosterEntry *entry, Buffer *text) {
    json_t *link = inviter_link(inviter, id, entry);
    if (link)
        buffer_printf(text, "\nTo play in a browser, open:\n  %s\n", json_string_value(link));
    json_decref(link);

    Address shared = link_address_to_share(client, inviter->server);
    Buffer options = {0};
    buffer_printf(&options, "--event %.8s --name %s", id, shell_word(entry->name).text);
    if (entry->code)
        buffer_printf(&options, " --invitation %s", entry->code);
    buffer_printf(text, "\nTo play with mazerace in a terminal, run:\n  %s\n",
                  join_line("join", &shared, buffer_text(&options)).text);
    buffer_free(&options);

    JoinLine ssh =
        link_ssh_line(client, inviter->server, entry->name, entry->code ? entry->code : "");
    if (ssh.text[0])
        buffer_printf(text, "\nTo play over ssh, run this, and choose Events:\n  %s\n", ssh.text);
}

json_t *inviter_message(Inviter *inviter, const Client *client, const EventPlan *plan,
                        const EventCreated *event, const RosterEntry *entry) {
    Buffer text = {0};
    buffer_printf(&text, "Hello %s,\n\nYou are entered in %s.\n", entry->name, plan->name);
    if (plan->description)
        buffer_printf(&text, "%s\n", plan->description);
    buffer_printf(&text, "\nFormat: %s\nOpens: %s UTC\n", event_format_words(plan).text,
                  date_minute(plan->opens).text);
    for (uint32_t i = 0; i < plan->heats_count; i++)
        buffer_printf(&text, "Heat %u: %s UTC\n", i + 1, date_minute(plan->heats[i]).text);
    if (plan->closes.set)
        buffer_printf(&text, "Closes: %s UTC\n", date_minute(plan->closes.value).text);
    add_ways_in(inviter, client, event->id, entry, &text);
    if (entry->code)
        buffer_add_text(&text, "\nKeep this message to yourself. Its code works once, and gives "
                               "your name\nto the browser or machine on which you first use it.\n");
    else if (plan->invitations)
        buffer_add_text(&text, "\nUse the browser or machine that has your name already.\n");
    buffer_printf(&text,
                  "\nAfter the close, this commitment proves that the mazes were fixed:\n  %s\n",
                  event->commitment);
    json_t *message = json_string(buffer_text(&text));
    buffer_free(&text);
    return message;
}

/* The number keeps two files apart if their names differ only in what is replaced. */
static Path path_for(const char *folder, size_t index, const char *name) {
    Buffer file = {0};
    buffer_printf(&file, "%02zu-", index + 1);
    for (const unsigned char *at = (const unsigned char *)name; *at && file.length < 150; at++)
        buffer_printf(&file, "%c", *at >= 0x80 || isalnum(*at) ? *at : '_');
    buffer_add_text(&file, ".txt");
    Path path = path_join(folder, buffer_text(&file));
    buffer_free(&file);
    return path;
}

bool invitations_write(const char *folder, const json_t *messages, Problem *problem) {
    bool good = files_make_directory(folder, problem);
    for (size_t i = 0; good && i < json_array_size(messages); i++) {
        const json_t *message = json_array_get(messages, i);
        Path path = path_for(folder, i, json_string_value(json_object_get(message, "name")));
        good = files_write_private(path.text, json_string_value(json_object_get(message, "text")),
                                   true, problem);
    }
    return good;
}
