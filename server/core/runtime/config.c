#include "server/core/runtime/config.h"

#include "protocol/messages.h"

const ServerConfig SERVER_DEFAULTS = {
    .limits =
        {
            .max_connections = 20000,
            .max_connections_per_address = 300,
            .max_rooms = 5000,
            .hello_timeout_s = 10,
            .max_message_bytes = REQUEST_MAX_BYTES,
            .max_message_depth = MESSAGE_MAX_DEPTH,
            .max_delayed_bytes = 48 * 1024 * 1024,
            .messages = {100, 20},
            .chat = {20, 250},
            .per_address =
                {
                    [ALLOW_CONNECTIONS] = {500, 20},
                    [ALLOW_MESSAGES] = {4000, 1},
                    [ALLOW_ROOMS] = {120, 500},
                    [ALLOW_CLAIMS] = {120, 30000},
                    [ALLOW_GUESSES] = {30, 2000},
                    [ALLOW_WRONG_TOKENS] = {10, 3000},
                    [ALLOW_REPORTS] = {10, 360000},
                },
        },
    .grace_ms = 60000,
};

const char *const LOG_LEVEL_NAMES[LOG_LEVELS] = {"error", "warn", "info", "debug"};
