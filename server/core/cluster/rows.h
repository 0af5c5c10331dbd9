/* What each server tells the others about itself. protocol/bodies.h explains the rows. Releases
 * run side by side during an upgrade, so fields are only ever added. */
/* clang-format off */

RECORD(ServerStatus, NAMED,
    TEXT(ServerStatus, address, REQUIRED, SERVER_ADDRESS_BYTES)
    TEXT(ServerStatus, fingerprint, REQUIRED, WORD_BYTES)
    TEXT(ServerStatus, version, REQUIRED, WORD_BYTES)
    TEXT(ServerStatus, relay_token_hash, REQUIRED, TOKEN_LENGTH)
    TEXT(ServerStatus, admin_token_hash, REQUIRED, TOKEN_LENGTH)
    NUMBER(ServerStatus, uptime_s, REQUIRED, ANY)
    NUMBER(ServerStatus, connections, REQUIRED, ANY)
    NUMBER(ServerStatus, max_connections, REQUIRED, ANY)
    NUMBER(ServerStatus, players, REQUIRED, ANY)
    NUMBER(ServerStatus, online_version, REQUIRED, ANY)
    NUMBER(ServerStatus, rooms, REQUIRED, ANY)
    NUMBER(ServerStatus, max_rooms, REQUIRED, ANY)
    NUMBER(ServerStatus, races, REQUIRED, ANY)
    NUMBER(ServerStatus, open_events, REQUIRED, ANY)
    NUMBER(ServerStatus, store_queue, REQUIRED, ANY)
    FLAG(ServerStatus, is_draining, REQUIRED)
    TEXT(ServerStatus, warnings, REQUIRED, SENTENCE_BYTES))
