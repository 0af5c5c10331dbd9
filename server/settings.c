#include "server/settings.h"

#include <string.h>

#include "base/text.h"
#include "cli/spelling.h"

enum { KIB = 1024, MIB = 1024 * KIB, A_MILLION = 1000000 };

const char *const SECTION_NAMES[SECTIONS] = {"server", "tls", "limits"};

#define AT(member) offsetof(Config, member)
#define LIMIT(member) offsetof(Config, core.limits.member)

/* clang-format off */
const Setting SETTINGS[] = {
    {"--listen", &ADDRESS_SETTING, SECTION_SERVER, AT(listen),
     "where to listen, if not on 127.0.0.1:7337; port 0 picks a free one",
     .placeholder = "HOST:PORT", .needs_restart = true},
    {"--public", &SWITCH_SETTING, SECTION_SERVER, AT(is_public),
     "listen on every address, so that other machines can join", .needs_restart = true},
    {"--port", &PORT_SETTING, SECTION_SERVER, AT(port),
     "another port than 7337, without changing the address", 0, UINT16_MAX, .needs_restart = true},
    {"--http", &EXTRA_ADDRESS_SETTING, SECTION_SERVER, AT(http),
     "also serve the web scoreboard there; a bare port is on the game's own address",
     DEFAULT_WEB_PORT, .needs_restart = true},
    {"--web-play", &SWITCH_SETTING, SECTION_SERVER, AT(web_play),
     "with --http: let people play in their browsers, and not only watch"},
    {"--web-url", &URL_SETTING, SECTION_SERVER, AT(web_url),
     "the web's address in links, behind a proxy or NAT"},
    {"--trusted-proxy", &ADDRESS_LIST_SETTING, SECTION_SERVER, AT(trusted_proxies),
     "believe this proxy's PROXY and X-Forwarded headers; give several with commas"},
    {"--ssh", &EXTRA_ADDRESS_SETTING, SECTION_SERVER, AT(ssh),
     "also let people play over ssh there; a bare port is on the game's own address",
     DEFAULT_SSH_PORT, .needs_restart = true},
    {"--advertise-ssh", &ADDRESS_SETTING, SECTION_SERVER, AT(advertise_ssh),
     "the address for the ssh line, if NAT gives it another host or port"},
    {"--advertise", &ADDRESS_SETTING, SECTION_SERVER, AT(advertise),
     "the address for the join line, behind NAT; it may have a port"},
    {"--server-address", &ADDRESS_SETTING, SECTION_SERVER, AT(server_address),
     "with --database: where players and the other servers reach this one, if --advertise is the "
     "address of them all", .needs_restart = true},
    {"--server-password-file", &PATH_SETTING, SECTION_SERVER, AT(password_file),
     "let in only those who know the password in this file, on the web too"},
    {"--webhook", &SECRET_URL_SETTING, SECTION_SERVER, AT(webhook),
     "post records and events' starts and results there, as JSON that Discord takes"},
    {"--data", &PATH_SETTING, SECTION_SERVER, AT(data_directory),
     "where records, the server's keys and admin.token are kept, made if missing "
     "(~/.local/share/mazerace/server)", .placeholder = "DIR", .needs_restart = true},
    {"--database", &DATABASE_SETTING, SECTION_SERVER, AT(database),
     "keep the records in this PostgreSQL database; all servers that use it are one place",
     .needs_restart = true},
    {"--no-records", &SWITCH_SETTING, SECTION_SERVER, AT(keeps_nothing),
     "keep nothing: everyone is a guest", .needs_restart = true},
    {"--keep-replays", &SIZE_SETTING, SECTION_SERVER, AT(store.keep_bytes),
     "how much of the games that are on no leaderboard to keep", 0, INT64_MAX,
     .needs_restart = true},
    {"--hold-flagged", &SWITCH_SETTING, SECTION_SERVER, AT(core.holds_flagged),
     "keep flagged runs off the boards until a moderator approves them"},
    {"--grace", &SPAN_SETTING, SECTION_SERVER, AT(grace_s),
     "how long a dropped player's seat is kept", 0, 3600},
    {"--shutdown-wait", &SPAN_SETTING, SECTION_SERVER, AT(shutdown_wait_s),
     "how long games may go on after SIGTERM", 0, 3600},
    {"--log-level", &LEVEL_SETTING, SECTION_SERVER, AT(log_level), "error, warn, info or debug"},

    {"--certificate", &PATH_SETTING, SECTION_TLS, AT(certificate),
     "a PEM file, with its chain, in the place of the server's own"},
    {"--key", &PATH_SETTING, SECTION_TLS, AT(key), "its key, unless that is in the same file"},
    {"--trust-plain", &SWITCH_SETTING, SECTION_TLS, AT(core.trusts_plain),
     "take names and the admin token from other machines without TLS"},

    {"--max-connections", &NUMBER_SETTING, SECTION_LIMITS, LIMIT(max_connections),
     "past this many, newcomers are told that the server is full", 1, A_MILLION},
    {"--max-web-connections", &NUMBER_SETTING, SECTION_LIMITS, AT(max_web_connections),
     "the same for browsers, which are counted apart", 1, 50000},
    {"--max-per-address", &NUMBER_SETTING, SECTION_LIMITS, LIMIT(max_connections_per_address),
     "connections from one address", 1, A_MILLION},
    {"--max-ssh-visitors", &NUMBER_SETTING, SECTION_LIMITS, AT(ssh_limits.max_visitors),
     "ssh connections in all", 1, 4000, .needs_restart = true},
    {"--max-ssh-per-address", &NUMBER_SETTING, SECTION_LIMITS, AT(ssh_limits.max_per_address),
     "ssh connections from one address", 1, 4000, .needs_restart = true},
    {"--ssh-login-timeout", &SPAN_SETTING, SECTION_LIMITS, AT(ssh_limits.login_timeout_s),
     "from connecting by ssh to the game's start", 1, 600, .needs_restart = true},
    {"--ssh-idle-timeout", &SPAN_SETTING, SECTION_LIMITS, AT(ssh_limits.idle_timeout_s),
     "an ssh visitor who presses no key for this long is let go", 1, 86400,
     .needs_restart = true},
    {"--max-rooms", &NUMBER_SETTING, SECTION_LIMITS, LIMIT(max_rooms),
     "past this many, new rooms are refused", 1, A_MILLION},
    {"--hello-timeout", &SPAN_SETTING, SECTION_LIMITS, LIMIT(hello_timeout_s),
     "for the TLS handshake and hello together", 1, 600},
    {"--webhook-timeout", &SPAN_SETTING, SECTION_LIMITS, AT(webhook_timeout_s),
     "for one try at a post", 1, 60},
    {"--max-message", &NUMBER_SETTING, SECTION_LIMITS, LIMIT(max_message_bytes),
     "the size of one message", 256, 16 * KIB, "BYTES"},
    {"--max-depth", &NUMBER_SETTING, SECTION_LIMITS, LIMIT(max_message_depth),
     "how deep a message may nest", 4, DEEPEST_SCAN},
    {"--max-output", &SIZE_SETTING, SECTION_LIMITS, AT(max_output),
     "waiting for one client that does not read", 64 * KIB, 1024 * MIB},
    {"--max-total-output", &SIZE_SETTING, SECTION_LIMITS, AT(max_total_output),
     "the same for all; past it, those stalled longest are dropped", 64 * KIB, INT64_MAX},
    {"--message-rate", &RATE_SETTING, SECTION_LIMITS, LIMIT(messages),
     "messages other than moves, on one connection"},
    {"--chat-rate", &RATE_SETTING, SECTION_LIMITS, LIMIT(chat), "lines of chat from one player"},
    {"--address-rate", &RATE_SETTING, SECTION_LIMITS, LIMIT(per_address[ALLOW_MESSAGES]),
     "messages other than moves, from one address"},
    {"--connect-rate", &RATE_SETTING, SECTION_LIMITS, LIMIT(per_address[ALLOW_CONNECTIONS]),
     "new connections from one address"},
    {"--room-rate", &RATE_SETTING, SECTION_LIMITS, LIMIT(per_address[ALLOW_ROOMS]),
     "new rooms from one address"},
    {"--claim-rate", &RATE_SETTING, SECTION_LIMITS, LIMIT(per_address[ALLOW_CLAIMS]),
     "names claimed from one address"},
    {"--guess-rate", &RATE_SETTING, SECTION_LIMITS, LIMIT(per_address[ALLOW_GUESSES]),
     "wrong room codes and passwords from one address"},
    {"--token-rate", &RATE_SETTING, SECTION_LIMITS, LIMIT(per_address[ALLOW_WRONG_TOKENS]),
     "wrong admin tokens from one address, also on loopback"},
    {"--report-rate", &RATE_SETTING, SECTION_LIMITS, LIMIT(per_address[ALLOW_REPORTS]),
     "reports of a run or a name from one address"},
    {"--limit-loopback", &SWITCH_SETTING, SECTION_LIMITS, LIMIT(limits_loopback),
     "count loopback as an address too"},
};
/* clang-format on */

const size_t SETTING_COUNT = COUNT_OF(SETTINGS);

const Setting *setting_named(const char *key, Problem *problem) {
    enum { MOST_SLIPS = 3 };
    const char *bare = key + strspn(key, "-"), *nearest = NULL;
    size_t fewest = earliest(MOST_SLIPS, strlen(bare) / 2) + 1;
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        const char *name = setting_key(setting);
        if (text_find(bare, &name, 1, sizeof name) == 0)
            return setting;
        size_t slips = spelling_distance(bare, name);
        nearest = slips < fewest ? name : nearest;
        fewest = earliest(slips, fewest);
    }
    if (nearest)
        problem_set(problem, "unknown setting '%.40s': did you mean %s?", key, nearest);
    else
        problem_set(problem, "unknown setting '%.40s': mazerace-server --help lists them", key);
    return NULL;
}

Config config_defaults(void) {
    return (Config){
        .data_directory = path_in_data("server"),
        .log_level = LOG_INFO,
        .grace_s = SERVER_DEFAULTS.grace_ms / 1000,
        .shutdown_wait_s = 30,
        .webhook_timeout_s = 10,
        .max_web_connections = 2000,
        .ssh_limits = {.max_visitors = 250,
                       .max_per_address = 60,
                       .login_timeout_s = 60,
                       .idle_timeout_s = 30 * 60},
        .max_output = 2 * MIB,
        .max_total_output = 48 * MIB,
        .core = SERVER_DEFAULTS,
        .store = {.keep_bytes = 1024 * MIB},
    };
}
