/* The one table of the server's settings. Each row gives a flag, a key in the file, and a line in
 * the help and the manual page. */
#pragma once

#include "files/files.h"
#include "net/address.h"
#include "server/ssh/channel.h"
#include "server/store/store.h"

/* The value of every setting. */
typedef struct {
    Path listen; /* as written; empty unless given */
    bool is_public;
    Optional port;
    Path advertise;
    Path server_address;
    Path http; /* as written; empty for no web */
    bool web_play;
    Path web_url; /* empty, or ends in a slash */
    Path trusted_proxies;
    Path password_file;
    Path webhook;
    uint32_t webhook_timeout_s;
    uint32_t max_web_connections;
    Path ssh; /* as written; empty for no gateway */
    Path advertise_ssh;
    GatewayLimits ssh_limits;
    Path data_directory;
    Path database; /* empty for SQLite */
    bool keeps_nothing;
    Path certificate, key; /* empty for the server's own */
    uint32_t log_level;
    uint32_t grace_s;
    uint32_t shutdown_wait_s;
    uint64_t max_output, max_total_output;
    ServerConfig core;
    StoreConfig store;

    /* These follow from the rest. */
    Address address, web_address, ssh_address;
    bool serves_parent;
    bool restarts; /* set by a server that has handed its rooms over, and is to run again */
} Config;

enum { DEFAULT_WEB_PORT = 8080, DEFAULT_SSH_PORT = 2222 };

typedef struct Setting Setting;

/* A kind of value. */
typedef struct {
    const char *placeholder; /* NULL for a switch */
    size_t size;
    bool (*read)(const Setting *setting, const char *text, void *value, Problem *problem);
    void (*show)(const void *value, Buffer *out);
} SettingKind;

extern const SettingKind SWITCH_SETTING, ADDRESS_SETTING, EXTRA_ADDRESS_SETTING, PATH_SETTING,
    PORT_SETTING, NUMBER_SETTING, SPAN_SETTING, SIZE_SETTING, RATE_SETTING, LEVEL_SETTING,
    URL_SETTING, SECRET_URL_SETTING, DATABASE_SETTING, ADDRESS_LIST_SETTING;

typedef enum { SECTION_SERVER, SECTION_TLS, SECTION_LIMITS, SECTIONS } Section;
extern const char *const SECTION_NAMES[SECTIONS];

struct Setting {
    const char *flag; /* the file's key is this without its dashes */
    const SettingKind *kind;
    Section section;
    uint32_t offset; /* in Config */
    const char *help;
    uint64_t low, high;      /* For an extra address, `low` is its usual port. */
    const char *placeholder; /* overrides the kind's */
    bool needs_restart;
};

extern const Setting SETTINGS[];
extern const size_t SETTING_COUNT;

static inline const char *setting_key(const Setting *setting) {
    return setting->flag + 2;
}

/* For an unknown key it returns NULL, and the problem suggests the key that was probably meant. */
const Setting *setting_named(const char *key, Problem *problem);

Config config_defaults(void);

/* HOST:PORT, HOST, :PORT or PORT. Without a host it is `usual_host`. */
bool extra_address_parse(const char *text, const char *usual_host, uint16_t usual_port,
                         Address *address, Problem *problem);
