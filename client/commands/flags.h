/* The groups of options that several commands share, and reading them. */
#pragma once

#include "base/name.h"
#include "cli/options.h"
#include "net/address.h"
#include "protocol/room_code.h"

#define ZOOM_FLAG \
    { "--zoom", "auto|large|compact", "how the maze is drawn; auto is large if that fits" }

extern const OptionGroup MAZE_FLAGS, ROOM_FLAGS, PLAYER_FLAGS, EVENT_FLAGS, CONNECTION_FLAGS;

/* The options point into the arguments. Ranges are left to the recipe. */
bool flags_read_maze(const Arguments *arguments, MazeOptions *maze, Problem *problem);

/* The same for the room's own options. */
bool flags_read_quest(const Arguments *arguments, SettingsPatch *patch, Problem *problem);
bool flags_read_room(const Arguments *arguments, SettingsPatch *patch, Problem *problem);

/* The message that gets a client into a room, and the texts it points to. It must not be moved. */
typedef struct {
    Message message;
    RoomCode code;
    char seed[SEED_MAX_LENGTH + 1];
} Entry;

/* Makes a `create` from the maze and room options, checked as the server will check them. */
bool flags_read_create(const Arguments *arguments, Entry *entry, Problem *problem);

/* Makes a `join` from --room and --password, and refuses the options for a new room. */
bool flags_read_join(const Arguments *arguments, Entry *entry, Problem *problem);

/* Makes a `queue`, and refuses the options of a room. */
bool flags_read_rated(const Arguments *arguments, Entry *entry, Problem *problem);

/* Makes an `event_play` from --event, --maze and --practice. */
bool flags_read_event(const Arguments *arguments, Entry *entry, Problem *problem);

bool flags_check_event_id(const char *id, Problem *problem);

/* Leaves `code` empty without --invitation, which needs --name. */
bool flags_read_invitation(const Arguments *arguments, Token *code, Problem *problem);

/* Fails if any option was given that only a new room could take. */
bool flags_forbid_new_room(const Arguments *arguments, Problem *problem);

/* Reads the first operand as the address of a server, with the connection's flags. */
bool flags_read_server(const Arguments *arguments, Address *address, Problem *problem);

/* Leaves `name` empty without --name. */
bool flags_read_name(const Arguments *arguments, char name[NAME_SIZE], Problem *problem);
