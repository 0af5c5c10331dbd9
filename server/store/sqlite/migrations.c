/* A released migration never changes. To change a table, add another migration. */
#include "server/store/sqlite/migrations.h"

#include <stdio.h>

/* clang-format off */
static const char PLAYERS_AND_GAMES[] =
    "CREATE TABLE server (id TEXT NOT NULL, secret TEXT NOT NULL, loose_bytes INTEGER NOT NULL);"

    "CREATE TABLE players ("
    "  id INTEGER PRIMARY KEY, name_key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,"
    "  key_hash BLOB, claimed_at INTEGER NOT NULL);"

    /* IDs rise, so they also say which of two equal times was set first. A game with no pins is
     * loose: its bytes count against the retention setting, and it may be dropped. */
    "CREATE TABLE games ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, run TEXT NOT NULL UNIQUE, date INTEGER NOT NULL,"
    "  maze TEXT NOT NULL, par_ms INTEGER NOT NULL, racers INTEGER NOT NULL,"
    "  was_paused INTEGER NOT NULL, secret_until INTEGER NOT NULL,"
    "  bytes INTEGER NOT NULL, pins INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX loose_games ON games (id) WHERE pins = 0;"
    "CREATE TABLE replays (game INTEGER PRIMARY KEY, file BLOB NOT NULL);"

    /* Each claimed name's part in a game. */
    "CREATE TABLE runs ("
    "  player INTEGER NOT NULL, game INTEGER NOT NULL, racer INTEGER NOT NULL,"
    "  board_key TEXT NOT NULL, ranked INTEGER NOT NULL, private INTEGER NOT NULL,"
    "  status TEXT NOT NULL, place INTEGER, time_ms INTEGER,"
    "  PRIMARY KEY (player, game, racer)) WITHOUT ROWID;"
    "CREATE INDEX runs_of_game ON runs (game);"

    /* The lists of times are decimal numbers with spaces between them. */
    "CREATE TABLE trials ("
    "  player INTEGER NOT NULL, board_key TEXT NOT NULL, attempts INTEGER NOT NULL,"
    "  best_game INTEGER, best_splits TEXT NOT NULL, best_segments TEXT NOT NULL,"
    "  PRIMARY KEY (player, board_key)) WITHOUT ROWID;"
    "CREATE INDEX trials_of_game ON trials (best_game);"

    "CREATE TABLE daily_attempts ("
    "  day TEXT NOT NULL, player INTEGER NOT NULL, run TEXT NOT NULL,"
    "  PRIMARY KEY (day, player)) WITHOUT ROWID;"

    "CREATE TRIGGER game_added AFTER INSERT ON games BEGIN"
    "  UPDATE server SET loose_bytes = loose_bytes + new.bytes;"
    "END;"
    "CREATE TRIGGER game_pinned AFTER UPDATE OF pins ON games BEGIN"
    "  UPDATE server SET loose_bytes = loose_bytes + new.bytes * ((new.pins = 0) - (old.pins = 0));"
    "END;"
    "CREATE TRIGGER game_dropped AFTER DELETE ON games BEGIN"
    "  UPDATE server SET loose_bytes = loose_bytes - old.bytes * (old.pins = 0);"
    "  DELETE FROM replays WHERE game = old.id;"
    "  DELETE FROM runs WHERE game = old.id;"
    "  DELETE FROM trials WHERE best_game = old.id AND attempts = 1;"
    "  UPDATE trials SET best_game = NULL WHERE best_game = old.id;"
    "END;";

static const char LEADERBOARDS[] =
    "CREATE TABLE boards ("
    "  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, listed INTEGER NOT NULL,"
    "  last_game INTEGER NOT NULL, entries INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX listed_boards ON boards (last_game) WHERE listed;"

    /* A pair has its lower ID as the player. Anyone else has the partner 0. */
    "CREATE TABLE bests ("
    "  board INTEGER NOT NULL, time_ms INTEGER NOT NULL, game INTEGER NOT NULL,"
    "  player INTEGER NOT NULL, partner INTEGER NOT NULL,"
    "  PRIMARY KEY (board, time_ms, game, player)) WITHOUT ROWID;"
    "CREATE UNIQUE INDEX bests_of_player ON bests (player, board, partner);"
    "CREATE INDEX bests_of_partner ON bests (partner, board) WHERE partner != 0;"

    /* How many of a board's times have each value of time_ms >> shift. A rank is then a sum of a
     * few hundred rows, where counting would visit every better time. */
    "CREATE TABLE tallies ("
    "  board INTEGER NOT NULL, shift INTEGER NOT NULL, bucket INTEGER NOT NULL,"
    "  entries INTEGER NOT NULL, PRIMARY KEY (board, shift, bucket)) WITHOUT ROWID;"

    "CREATE TRIGGER best_added AFTER INSERT ON bests BEGIN"
    "  UPDATE boards SET entries = entries + 1 WHERE id = new.board;"
    "  UPDATE games SET pins = pins + 1 WHERE id = new.game;"
    "  INSERT INTO tallies VALUES (new.board, 0, new.time_ms, 1),"
    "    (new.board, 8, new.time_ms >> 8, 1), (new.board, 16, new.time_ms >> 16, 1)"
    "    ON CONFLICT DO UPDATE SET entries = entries + 1;"
    "END;"
    "CREATE TRIGGER best_removed AFTER DELETE ON bests BEGIN"
    "  UPDATE boards SET entries = entries - 1 WHERE id = old.board;"
    "  UPDATE games SET pins = pins - 1 WHERE id = old.game;"
    "  INSERT INTO tallies VALUES (old.board, 0, old.time_ms, 0),"
    "    (old.board, 8, old.time_ms >> 8, 0), (old.board, 16, old.time_ms >> 16, 0)"
    "    ON CONFLICT DO UPDATE SET entries = entries - 1;"
    "  DELETE FROM tallies"
    "    WHERE board = old.board AND shift = 0 AND bucket = old.time_ms AND entries = 0;"
    "END;";

static const char EVENTS_AND_TOOLS[] =
    /* A name with an invitation has no key until the code is used. */
    "ALTER TABLE players ADD COLUMN invitation_hash BLOB;"
    "ALTER TABLE players ADD COLUMN invited_to TEXT;"
    "CREATE INDEX invited_players ON players (invited_to) WHERE invited_to IS NOT NULL;"

    "CREATE TABLE events ("
    "  number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, secret TEXT NOT NULL, owner TEXT,"
    "  plan BLOB NOT NULL, closed INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE event_facts ("
    "  event TEXT NOT NULL, number INTEGER NOT NULL, body BLOB NOT NULL, run TEXT, replay BLOB,"
    "  PRIMARY KEY (event, number));"
    "CREATE INDEX event_runs ON event_facts (run) WHERE run IS NOT NULL;"

    "CREATE TABLE marks ("
    "  kind TEXT NOT NULL, subject TEXT NOT NULL, shown TEXT NOT NULL, until INTEGER NOT NULL,"
    "  reason TEXT, PRIMARY KEY (kind, subject)) WITHOUT ROWID;"
    "CREATE TABLE audit ("
    "  id INTEGER PRIMARY KEY, date INTEGER NOT NULL, actor TEXT NOT NULL,"
    "  by_token INTEGER NOT NULL, address TEXT NOT NULL, action TEXT NOT NULL, target TEXT,"
    "  detail TEXT);";

/* The five runs of each row of an average's board. `game` is NULL if that one was not kept. */
static const char AVERAGES[] =
    "CREATE TABLE average_runs ("
    "  board INTEGER NOT NULL, last_game INTEGER NOT NULL, position INTEGER NOT NULL,"
    "  game INTEGER, time_ms INTEGER, dropped INTEGER NOT NULL,"
    "  PRIMARY KEY (board, last_game, position)) WITHOUT ROWID;"
    "CREATE TRIGGER average_run_added AFTER INSERT ON average_runs BEGIN"
    "  UPDATE games SET pins = pins + 1 WHERE id = new.game;"
    "END;"
    "CREATE TRIGGER average_run_removed AFTER DELETE ON average_runs BEGIN"
    "  UPDATE games SET pins = pins - 1 WHERE id = old.game;"
    "END;"
    "CREATE TRIGGER average_removed AFTER DELETE ON bests BEGIN"
    "  DELETE FROM average_runs WHERE board = old.board AND last_game = old.game;"
    "END;";

/* Both are NULL for a run that was not reviewed when it was saved. */
static const char LOST_TIME[] =
    "ALTER TABLE runs ADD COLUMN wrong_turns_ms INTEGER;"
    "ALTER TABLE runs ADD COLUMN hesitations_ms INTEGER;";

static const char RATINGS_AND_GHOSTS[] =
    "CREATE TABLE ratings ("
    "  bots INTEGER NOT NULL, player INTEGER NOT NULL, mu REAL NOT NULL, sigma REAL NOT NULL,"
    "  games INTEGER NOT NULL, number INTEGER NOT NULL, PRIMARY KEY (bots, player)) WITHOUT ROWID;"
    "CREATE INDEX ladders ON ratings (bots, number DESC, player);"

    /* A row for each racer of each game that counted. `before` and `after` are shown numbers. */
    "CREATE TABLE rating_ledger ("
    "  id INTEGER PRIMARY KEY, run TEXT NOT NULL, player INTEGER NOT NULL, bots INTEGER NOT NULL,"
    "  date INTEGER NOT NULL, place INTEGER NOT NULL, racers INTEGER NOT NULL,"
    "  before INTEGER NOT NULL, after INTEGER NOT NULL, UNIQUE (run, player));"
    "CREATE INDEX ledger_of_player ON rating_ledger (player, bots);"
    "CREATE INDEX ledger_by_date ON rating_ledger (player, bots, date);"

    "CREATE INDEX games_of_maze ON games (maze);"
    "CREATE INDEX ghost_times ON runs (time_ms) WHERE time_ms IS NOT NULL AND private = 0"
    "  AND board_key IN"
    "  ('race preset normal 80 0 400 people', 'solo preset normal 80 0 400 people');";

static const char RECENT[] =
    "CREATE TABLE recent_games ("
    "  game INTEGER PRIMARY KEY, board_key TEXT NOT NULL, winner TEXT NOT NULL,"
    "  bot INTEGER NOT NULL, ghost INTEGER NOT NULL, time_ms INTEGER NOT NULL);";

static const char SSH[] =
    "ALTER TABLE runs ADD COLUMN over_ssh INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE linked_keys ("
    "  id INTEGER PRIMARY KEY, player INTEGER NOT NULL, key_hash BLOB, code_hash BLOB,"
    "  expires INTEGER NOT NULL);"
    "CREATE INDEX keys_of_player ON linked_keys (player);";

static const char MODERATION[] =
    /* A flagged run that is `held` stays off the boards. `struck` is 1 for a run that was struck
     * by itself, and 2 for one that was struck with all of its name's. A `kept` run pins its game,
     * as a moderator may yet put it on a board. */
    "ALTER TABLE runs ADD COLUMN flags INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE runs ADD COLUMN held INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE runs ADD COLUMN struck INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE runs ADD COLUMN why_struck TEXT;"
    "ALTER TABLE runs ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;"
    "CREATE INDEX flagged_runs ON runs (player, board_key, time_ms) WHERE flags AND NOT struck;"
    "CREATE INDEX struck_runs ON runs (player) WHERE struck;"
    "CREATE INDEX kept_runs ON runs (player) WHERE kept;"
    "CREATE TRIGGER run_kept AFTER UPDATE OF kept ON runs BEGIN"
    "  UPDATE games SET pins = pins + new.kept - old.kept WHERE id = new.game;"
    "END;"

    /* The view must repeat the conditions of ghost_times, or SQLite would not use that index. */
    "CREATE VIEW ghost_runs AS SELECT player, game, racer, time_ms, maze"
    "  FROM runs JOIN games ON id = game WHERE time_ms IS NOT NULL AND private = 0"
    "  AND NOT struck AND NOT held AND board_key IN"
    "  ('race preset normal 80 0 400 people', 'solo preset normal 80 0 400 people');"

    /* The splits of a stale row may come from a struck run, or lack a restored one. */
    "ALTER TABLE trials ADD COLUMN stale INTEGER NOT NULL DEFAULT 0;"

    /* Every set of five whose games are still here, so that another can take a struck one's row. */
    "CREATE TABLE sets ("
    "  player INTEGER NOT NULL, last_game INTEGER NOT NULL, position INTEGER NOT NULL,"
    "  board INTEGER NOT NULL, average_ms INTEGER NOT NULL, game INTEGER, time_ms INTEGER,"
    "  dropped INTEGER NOT NULL, PRIMARY KEY (player, last_game, position)) WITHOUT ROWID;"
    "CREATE INDEX sets_of_game ON sets (game);"
    "CREATE TRIGGER set_broken AFTER DELETE ON games BEGIN"
    "  DELETE FROM sets WHERE (player, last_game) ="
    "    (SELECT player, last_game FROM sets WHERE game = old.id);"
    "END;"

    /* With the rating that each row left, a rework can start anywhere. `rerating` has the row at
     * which it goes on, while one is under way. */
    "ALTER TABLE rating_ledger ADD COLUMN struck INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE rating_ledger ADD COLUMN counts INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE rating_ledger ADD COLUMN mu REAL;"
    "ALTER TABLE rating_ledger ADD COLUMN sigma REAL;"
    "ALTER TABLE rating_ledger ADD COLUMN games INTEGER;"
    "CREATE TABLE rerating (next INTEGER NOT NULL);"

    "CREATE TABLE former_names (name_key TEXT PRIMARY KEY, name TEXT NOT NULL,"
    "  player INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE TRIGGER former_name_refused BEFORE INSERT ON players"
    "  WHEN new.name_key IN (SELECT name_key FROM former_names) BEGIN SELECT RAISE(IGNORE); END;"

    /* `subject` is the run's ID or the name's key. `sender` is a name's key or a guest's address. */
    "CREATE TABLE reports ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, date INTEGER NOT NULL, subject TEXT NOT NULL,"
    "  run TEXT, name TEXT, reason TEXT, sender TEXT NOT NULL, sender_name TEXT NOT NULL,"
    "  UNIQUE (subject, sender));";

static const char OPEN_ROOMS[] =
    "ALTER TABLE server ADD COLUMN rooms_clock INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE server ADD COLUMN rooms_date_ms INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE rooms ("
    "  code TEXT PRIMARY KEY, run TEXT, clock INTEGER NOT NULL, date_ms INTEGER NOT NULL,"
    "  state BLOB NOT NULL);"
    "CREATE TABLE room_pieces (id INTEGER PRIMARY KEY, run TEXT NOT NULL, body BLOB NOT NULL);";

/* How many of the rows with one time have each value of game >> 12. A page among many equal times
 * then skips a few thousand of them at most. */
static const char TIES[] =
    "CREATE TABLE ties ("
    "  board INTEGER NOT NULL, time_ms INTEGER NOT NULL, bucket INTEGER NOT NULL,"
    "  entries INTEGER NOT NULL, PRIMARY KEY (board, time_ms, bucket)) WITHOUT ROWID;"
    "INSERT INTO ties SELECT board, time_ms, game >> 12, count(*) FROM bests GROUP BY 1, 2, 3;"
    "CREATE TRIGGER tie_added AFTER INSERT ON bests BEGIN"
    "  INSERT INTO ties VALUES (new.board, new.time_ms, new.game >> 12, 1)"
    "    ON CONFLICT DO UPDATE SET entries = entries + 1;"
    "END;"
    "CREATE TRIGGER tie_removed AFTER DELETE ON bests BEGIN"
    "  UPDATE ties SET entries = entries - 1"
    "    WHERE board = old.board AND time_ms = old.time_ms AND bucket = old.game >> 12;"
    "  DELETE FROM ties WHERE board = old.board AND time_ms = old.time_ms"
    "    AND bucket = old.game >> 12 AND entries = 0;"
    "END;";
/* clang-format on */

/* A step may be several texts, as C promises only 4095 characters in one. */
static const char *const STEPS[][12] = {
    {PLAYERS_AND_GAMES, LEADERBOARDS},
    {EVENTS_AND_TOOLS},
    {AVERAGES, LOST_TIME, RATINGS_AND_GHOSTS, RECENT, SSH, MODERATION, OPEN_ROOMS, TIES},
};

const int64_t SCHEMA_VERSION = COUNT_OF(STEPS);

void migrate(Sql *sql, int64_t from_version) {
    if (from_version == SCHEMA_VERSION)
        return;
    sql_script(sql, "BEGIN IMMEDIATE");
    for (int64_t step = from_version; step < SCHEMA_VERSION; step++)
        for (size_t part = 0; part < COUNT_OF(STEPS[0]) && STEPS[step][part]; part++)
            sql_script(sql, STEPS[step][part]);
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
             APPLICATION_ID, (int)SCHEMA_VERSION);
    sql_script(sql, stamp);
}
