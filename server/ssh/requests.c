#include "server/ssh/requests.h"

#include <string.h>

#include "base/text.h"
#include "protocol/room_code.h"

static int on_resize(ssh_session session, ssh_channel channel, int columns, int rows, int width,
                     int height, void *owner) {
    (void)session, (void)channel, (void)width, (void)height;
    Requests *requests = owner;
    requests->terminal.columns = columns;
    requests->terminal.rows = rows;
    requests->was_resized = true;
    return SSH_OK;
}

/* A bad type is refused later, in words. To refuse the pty would only get ssh's own complaint. */
static int on_pty(ssh_session session, ssh_channel channel, const char *type, int columns, int rows,
                  int width, int height, void *owner) {
    Requests *requests = owner;
    KioskTerminal *terminal = &requests->terminal;
    if (requests->has_pty || requests->wants_game)
        return SSH_ERROR;
    requests->has_pty = true;
    if (kiosk_accepts_type(type))
        text_copy(terminal->type, sizeof terminal->type, type[0] ? type : "xterm-256color");
    return on_resize(session, channel, columns, rows, width, height, owner);
}

static int on_variable(ssh_session session, ssh_channel channel, const char *name,
                       const char *value, void *owner) {
    (void)session, (void)channel;
    Requests *requests = owner;
    if (strcmp(name, "NO_COLOR") != 0)
        return SSH_ERROR;
    requests->terminal.wants_no_colour = value[0] != '\0';
    return SSH_OK;
}

static int on_command(ssh_session session, ssh_channel channel, const char *words, void *owner) {
    (void)session, (void)channel;
    Requests *requests = owner;
    if (requests->wants_game)
        return SSH_ERROR;
    requests->wants_game = true;
    text_copy(requests->words, sizeof requests->words, words);
    return SSH_OK;
}

static int on_shell(ssh_session session, ssh_channel channel, void *owner) {
    return on_command(session, channel, "", owner);
}

void requests_init(Requests *requests) {
    *requests = (Requests){.callbacks = {.userdata = requests,
                                         .channel_pty_request_function = on_pty,
                                         .channel_pty_window_change_function = on_resize,
                                         .channel_env_request_function = on_variable,
                                         .channel_exec_request_function = on_command,
                                         .channel_shell_request_function = on_shell}};
    ssh_callbacks_init(&requests->callbacks);
}

/* Only what one of these parsers has written reaches the client. */
static bool read_destination(const char *words, Destination *destination) {
    RoomCode room = {""};
    Problem unfit;
    *destination = (Destination){"--invitation"};
    if (token_parse(words, &destination->value))
        return true;
    bool is_room = !words[0] || room_code_parse(words, &room, &unfit);
    destination->option = "--room";
    text_copy(destination->value.text, sizeof destination->value.text, is_room ? room.text : "");
    return is_room;
}

bool requests_check(const Requests *requests, const Address *gateway, const char *name,
                    Destination *destination, Problem *problem) {
    if (!read_destination(requests->words, destination))
        return problem_set(problem,
                           "This is the game mazerace, which runs no commands. For its lobby type: "
                           "%s. For a room, add -t and the room's code of six characters.",
                           ssh_line(gateway, name, "").text);
    if (!requests->has_pty)
        return problem_set(problem, "The game needs a terminal. In one, type: %s",
                           ssh_line(gateway, name, destination->value.text).text);
    return requests->terminal.type[0] ||
           problem_set(problem,
                       "Your TERM is not the name of a terminal. Try TERM=xterm-256color.");
}
