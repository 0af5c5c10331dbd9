/* Getting a replay's bytes from a file or a server, and checking them. */
#pragma once

#include "base/buffer.h"
#include "client/commands/command.h"
#include "protocol/replay.h"

/* The operands are FILE, or SERVER and RUN. Appends to `file`. */
CommandStatus replay_source_read(const Arguments *arguments, Buffer *file, Problem *problem);

/* Reads, decodes and verifies. When it is done, the caller frees the replay and the game. */
CommandStatus replay_source_verify(const Arguments *arguments, const ReplayWatcher *watcher,
                                   Replay *replay, Game *game, Problem *problem);
