/* The bodies of the messages about logins, rooms and games. bodies.h explains the rows. */
/* clang-format off */

/* From a client. */

RECORD(Hello, NAMED,
    NUMBER(Hello, version, REQUIRED, ANY)
    TEXT(Hello, name, OPTIONAL, SENTENCE_BYTES)
    FLAG(Hello, any_name, OPTIONAL)
    FLAG(Hello, bot, OPTIONAL)
    TEXT(Hello, session, SECRET, WORD_BYTES)
    BYTES(Hello, key, PUBLIC_KEY_BYTES)
    BYTES(Hello, signature, SIGNATURE_BYTES)
    TEXT(Hello, token, SECRET, WORD_BYTES)
    TEXT(Hello, invitation, SECRET, WORD_BYTES)
    TEXT(Hello, admin_token, SECRET, SENTENCE_BYTES)
    MAYBE_NUMBER_AS("patience_ms", Hello, update_delay_ms, MAX_UPDATE_DELAY_MS)
    MAYBE_NUMBER(Hello, edition, ANY)
    TEXT(Hello, server_password, SECRET, PASSWORD_MAX_BYTES)
    MAYBE_FLAG(Hello, keeps_steps)
    MAYBE_FLAG(Hello, follows_redirects)
    MAYBE_FLAG(Hello, was_redirected)
    MAYBE_FLAG(Hello, takes_deltas))

RECORD(Via, NAMED, TEXT(Via, server, REQUIRED, SERVER_ADDRESS_BYTES))

/* What a server says first on a connection that it relays: who is really at the other end. */
RECORD(Relayed, NAMED,
    TEXT(Relayed, token, SECRET, WORD_BYTES)
    TEXT(Relayed, address, REQUIRED, WORD_BYTES)
    FLAG(Relayed, loopback, OPTIONAL)
    FLAG(Relayed, spectator, OPTIONAL)
    FLAG(Relayed, browser, OPTIONAL)
    FLAG(Relayed, https, OPTIONAL)
    FLAG(Relayed, ssh, OPTIONAL)
    BYTES(Relayed, ssh_key, DIGEST_BYTES)
    TEXT(Relayed, fingerprint, REQUIRED, WORD_BYTES)
    TEXT(Relayed, nonce, REQUIRED, TOKEN_LENGTH))

RECORD(ListRooms, NAMED, NUMBER(ListRooms, offset, OPTIONAL, ANY))

RECORD(Join, NAMED,
    TEXT(Join, code, REQUIRED, WORD_BYTES)
    TEXT(Join, password, SECRET, PASSWORD_MAX_BYTES)
    FLAG(Join, spectate, OPTIONAL)
    TEXT(Join, role, OPTIONAL, WORD_BYTES)
    TEXT(Join, follow, OPTIONAL, NAME_MAX_BYTES) /* only from /live: a name in the place of `code` */
    MAYBE_FLAG(Join, takes_deltas)) /* only from /live, which says no hello */

RECORD(GetLink, NAMED, TEXT(GetLink, reached, OPTIONAL, URL_MAX_BYTES))

RECORD(Quick, NAMED, MAYBE_FLAG(Quick, rivals))

RECORD(BotKind, NAMED,
    TEXT(BotKind, strategy, OPTIONAL, WORD_BYTES)
    TEXT(BotKind, skill, OPTIONAL, WORD_BYTES))

RECORD(Ready, NAMED, FLAG(Ready, ready, REQUIRED))

RECORD(Role, NAMED,
    FLAG(Role, spectate, OPTIONAL)
    TEXT(Role, role, OPTIONAL, WORD_BYTES))

RECORD(Kick, NAMED, NUMBER(Kick, player, REQUIRED, ANY))
RECORD(Say, NAMED, TEXT(Say, text, REQUIRED, CHAT_MAX_BYTES))

RECORD(Move, COMPACT,
    NUMBER(Move, round, REQUIRED, ANY)
    NUMBER(Move, seq, REQUIRED, INT32_MAX)
    LIST(Move, steps, Step, MOVE_MAX_STEPS))

/* In the ruins, `verb` is press, with a stone, or dig or lure, with a direction. */
RECORD(Act, NAMED,
    TEXT(Act, verb, REQUIRED, WORD_BYTES)
    TEXT(Act, stone, OPTIONAL, WORD_BYTES)
    NUMBER(Act, direction, OPTIONAL, WEST))

RECORD(Lever, NAMED, TEXT(Lever, open, REQUIRED, WORD_BYTES))

/* Both ways. */

RECORD(Ping, NAMED, NUMBER(Ping, id, OPTIONAL, ANY))

/* From the server. */

RECORD(Challenge, NAMED,
    TEXT(Challenge, server, OPTIONAL, TOKEN_LENGTH)
    TEXT(Challenge, nonce, REQUIRED, WORD_BYTES)
    MAYBE_FLAG(Challenge, takes_names))

RECORD(Welcome, NAMED,
    NUMBER(Welcome, version, REQUIRED, ANY)
    NUMBER(Welcome, player, REQUIRED, ANY)
    TEXT(Welcome, name, REQUIRED, NAME_MAX_BYTES)
    TEXT(Welcome, session, SECRET, WORD_BYTES)
    NUMBER(Welcome, grace_ms, REQUIRED, ANY)
    TEXT(Welcome, room, OPTIONAL, ROOM_CODE_LENGTH)
    MAYBE_FLAG(Welcome, guest)
    TEXT(Welcome, why_guest, OPTIONAL, SENTENCE_BYTES)
    MAYBE_NUMBER(Welcome, date, ANY)
    TEXT(Welcome, role, OPTIONAL, WORD_BYTES)
    TEXT(Welcome, join_address, OPTIONAL, SENTENCE_BYTES)
    TEXT(Welcome, join_fingerprint, OPTIONAL, 2 * DIGEST_BYTES)
    MAYBE_FLAG(Welcome, has_bots)
    MAYBE_FLAG(Welcome, web_play)
    MAYBE_NUMBER(Welcome, ssh_port, UINT16_MAX)
    TEXT(Welcome, ssh_host, OPTIONAL, SENTENCE_BYTES))

RECORD(LinkCode, NAMED,
    TEXT(LinkCode, code, SECRET, TOKEN_LENGTH)
    NUMBER(LinkCode, lasts_s, REQUIRED, ANY))

RECORD(Error, NAMED,
    TEXT(Error, code, REQUIRED, WORD_BYTES)
    TEXT(Error, message, REQUIRED, SENTENCE_BYTES)
    TEXT(Error, about, OPTIONAL, WORD_BYTES)
    FLAG(Error, fatal, OPTIONAL)
    MAYBE_NUMBER(Error, round, ANY)
    MAYBE_NUMBER(Error, seq, ANY)
    MAYBE_NUMBER(Error, cell, LAST_CELL)
    TEXT(Error, address, OPTIONAL, SERVER_ADDRESS_BYTES))

/* One server of a cluster. Its address is also its name. */
RECORD(ServerAddress, NAMED,
    TEXT(ServerAddress, address, REQUIRED, SERVER_ADDRESS_BYTES)
    TEXT(ServerAddress, fingerprint, OPTIONAL, WORD_BYTES))

/* The sender is the first. */
RECORD(Servers, NAMED, LIST(Servers, servers, ServerAddress, MOST_SERVERS_TOLD))

/* `request` is the encoded message to send again. Without one, the session is to be resumed. */
RECORD(Redirect, NAMED,
    NESTED(Redirect, server, REQUIRED, ServerAddress)
    BYTES(Redirect, request, REQUEST_MAX_BYTES))

RECORD(Notice, NAMED,
    TEXT(Notice, code, REQUIRED, WORD_BYTES)
    TEXT(Notice, message, REQUIRED, SENTENCE_BYTES))

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the wire fixes the order. */
RECORD(RoomSummary, NAMED,
    TEXT(RoomSummary, code, REQUIRED, ROOM_CODE_LENGTH)
    TEXT(RoomSummary, host_name, OPTIONAL, NAME_MAX_BYTES)
    FLAG(RoomSummary, host_bot, OPTIONAL)
    WORD(RoomSummary, phase, PHASE_NAMES)
    NUMBER(RoomSummary, racers, REQUIRED, MAX_RACERS)
    NUMBER(RoomSummary, spectators, REQUIRED, ANY)
    FLAG(RoomSummary, locked, OPTIONAL)
    NESTED(RoomSummary, settings, REQUIRED, SettingsPatch)
    MAYBE_FLAG(RoomSummary, rated))

RECORD(Rooms, NAMED,
    LIST(Rooms, rooms, RoomSummary, ROOMS_PER_PAGE)
    NUMBER(Rooms, offset, REQUIRED, ANY)
    NUMBER(Rooms, total, REQUIRED, ANY)
    MAYBE_NUMBER(Rooms, online_version, ANY))

/* How a racer is shown. On the wire, these fields lie flat in each record that has a badge. */
#define BADGE_FIELDS \
    NUMBER(Badge, player, REQUIRED, ANY) \
    TEXT(Badge, name, REQUIRED, NAME_MAX_BYTES) \
    TEXT(Badge, letter, REQUIRED, 1) \
    NUMBER(Badge, colour, REQUIRED, LAST_RACER) \
    FLAG(Badge, bot, OPTIONAL) \
    MAYBE_FLAG(Badge, ghost) \
    MAYBE_FLAG(Badge, over_ssh)
RECORD(Badge, NAMED, BADGE_FIELDS)

RECORD(SeatInfo, NAMED,
    FLATTENED(Badge, badge, BADGE_FIELDS)
    FLAG(SeatInfo, ready, OPTIONAL)
    FLAG(SeatInfo, away, OPTIONAL)
    NUMBER(SeatInfo, score, REQUIRED, ANY)
    TEXT(SeatInfo, role, OPTIONAL, WORD_BYTES)
    MAYBE_NUMBER(SeatInfo, wins, MAX_FIRST_TO)
    MAYBE_NUMBER(SeatInfo, rating, INT32_MAX)
    MAYBE_FLAG(SeatInfo, wants_rivals)
    MAYBE_NESTED(SeatInfo, server_bot, BotKind)
    TEXT(SeatInfo, briefing, OPTIONAL, CHAT_MAX_BYTES))

RECORD(MatchState, NAMED,
    NUMBER(MatchState, race, REQUIRED, ANY)
    FLAG(MatchState, over, OPTIONAL)
    FLAG(MatchState, continues, OPTIONAL))

RECORD(ScoreRow, NAMED,
    FLATTENED(Badge, badge, BADGE_FIELDS)
    NUMBER(ScoreRow, place, REQUIRED, MAX_RACERS)
    NUMBER(ScoreRow, wins, REQUIRED, MAX_FIRST_TO)
    NUMBER(ScoreRow, score, REQUIRED, ANY))

RECORD(MatchScores, NAMED,
    FLAG(MatchScores, over, OPTIONAL)
    LIST(MatchScores, rows, ScoreRow, MAX_RACERS))

/* A set of five time trials. Only the results have the last two fields. */
RECORD(AverageInfo, NAMED,
    LIST(AverageInfo, runs, AverageRun, AVERAGE_RUNS)
    FLAG(AverageInfo, over, OPTIONAL)
    MAYBE_NUMBER(AverageInfo, time_ms, ANY)
    MAYBE_NUMBER(AverageInfo, rank, ANY)
    FLAG(AverageInfo, personal_best, OPTIONAL))

/* The one game of an event that a room is for. */
RECORD(RoomEvent, NAMED,
    TEXT(RoomEvent, id, REQUIRED, TOKEN_LENGTH)
    TEXT(RoomEvent, name, REQUIRED, EVENT_NAME_MAX_BYTES)
    WORD(RoomEvent, format, EVENT_FORMAT_NAMES)
    NUMBER(RoomEvent, stage, REQUIRED, LAST_STAGE)
    TEXT(RoomEvent, title, REQUIRED, WORD_BYTES)
    MAYBE_NUMBER(RoomEvent, due, ANY)
    MAYBE_NUMBER(RoomEvent, spectator_delay_s, MAX_SPECTATOR_DELAY_S))

RECORD(RoomInfo, NAMED,
    TEXT(RoomInfo, code, REQUIRED, ROOM_CODE_LENGTH)
    WORD(RoomInfo, phase, PHASE_NAMES)
    NUMBER(RoomInfo, round, REQUIRED, ANY)
    NUMBER(RoomInfo, phase_left_ms, REQUIRED, ANY)
    NUMBER(RoomInfo, host, REQUIRED, ANY)
    TEXT(RoomInfo, host_name, OPTIONAL, NAME_MAX_BYTES)
    NESTED(RoomInfo, settings, REQUIRED, SettingsPatch)
    FLAG(RoomInfo, locked, OPTIONAL)
    FLAG(RoomInfo, seed_chosen, OPTIONAL)
    FLAG(RoomInfo, ranked, OPTIONAL)
    LIST(RoomInfo, seats, SeatInfo, MAX_RACERS)
    NUMBER(RoomInfo, spectators, REQUIRED, ANY)
    TEXT(RoomInfo, invite, SECRET, WORD_BYTES)
    MAYBE_NESTED(RoomInfo, event, RoomEvent)
    MAYBE_NESTED(RoomInfo, match, MatchState)
    MAYBE_NESTED(RoomInfo, average, AverageInfo)
    MAYBE_FLAG(RoomInfo, rated))

RECORD(Standing, NAMED,
    WORD(Standing, status, RACER_STATUS_NAMES)
    MAYBE_NUMBER(Standing, place, MAX_RACERS)
    MAYBE_NUMBER(Standing, time_ms, LONGEST_RACE_MS)
    FLAG(Standing, final, OPTIONAL))

RECORD(Standings, NAMED,
    NUMBER(Standings, round, REQUIRED, ANY)
    LIST(Standings, standings, Standing, MAX_RACERS)
    MAYBE_NUMBER(Standings, time_limit_ms, LONGEST_RACE_MS))

/* Copies `count` bytes of the earlier message, and then adds `bytes`. */
RECORD(DeltaPiece, COMPACT,
    NUMBER(DeltaPiece, from, REQUIRED, REPLY_MAX_BYTES)
    NUMBER(DeltaPiece, count, REQUIRED, REPLY_MAX_BYTES)
    BYTES(DeltaPiece, bytes, REPLY_MAX_BYTES))

RECORD(Delta, COMPACT,
    TEXT(Delta, type, REQUIRED, WORD_BYTES)
    LIST(Delta, pieces, DeltaPiece, DELTA_MAX_PIECES))

RECORD(Go, NAMED,
    NUMBER(Go, round, REQUIRED, ANY)
    NUMBER(Go, elapsed_ms, REQUIRED, LONGEST_RACE_MS)
    NESTED(Go, rules, REQUIRED, Rules)
    NUMBER(Go, width, REQUIRED, ROOM_MAX_SIDE)
    NUMBER(Go, height, REQUIRED, ROOM_MAX_SIDE)
    NUMBER(Go, start, REQUIRED, LAST_CELL)
    NUMBER(Go, exit, REQUIRED, LAST_CELL)
    BYTES(Go, walls, ROOM_CELLS)
    MAYBE_NUMBER(Go, par_ms, LONGEST_RACE_MS)
    LIST(Go, racers, Badge, MAX_RACERS)
    LIST(Go, standings, Standing, MAX_RACERS)
    LIST(Go, others, Sighting, MAX_RACERS)
    MAYBE_NUMBER(Go, you, LAST_RACER)
    MAYBE_NUMBER(Go, cell, LAST_CELL)
    NUMBER(Go, seq, REQUIRED, ANY)
    NUMBER(Go, stamp, REQUIRED, LONGEST_RACE_MS))

RECORD(State, COMPACT,
    NUMBER(State, round, REQUIRED, ANY)
    NUMBER(State, seq, REQUIRED, ANY)
    MAYBE_NUMBER(State, cell, LAST_CELL)
    LIST(State, others, Sighting, MAX_RACERS)
    LIST(State, reveals, Reveal, ROOM_CELLS))

RECORD(Result, NAMED,
    FLATTENED(Badge, badge, BADGE_FIELDS)
    WORD(Result, status, RACER_STATUS_NAMES)
    MAYBE_NUMBER(Result, place, MAX_RACERS)
    MAYBE_NUMBER(Result, time_ms, ANY)
    NUMBER(Result, steps, REQUIRED, ANY)
    NUMBER(Result, cell, REQUIRED, LAST_CELL)
    NUMBER(Result, points, REQUIRED, ANY)
    NUMBER(Result, score, REQUIRED, ANY)
    MAYBE_FLAG(Result, guest)
    MAYBE_NUMBER(Result, rank, ANY)
    MAYBE_FLAG(Result, personal_best)
    MAYBE_NESTED(Result, rating, RatingChange)
    MAYBE_FLAG(Result, held))

RECORD(Results, NAMED,
    NUMBER(Results, round, REQUIRED, ANY)
    TEXT(Results, maze, OPTIONAL, WORD_BYTES)
    NUMBER(Results, par_ms, REQUIRED, LONGEST_RACE_MS)
    FLAG(Results, ranked, OPTIONAL)
    FLAG(Results, cancelled, OPTIONAL)
    LIST(Results, racers, Result, MAX_RACERS)
    BYTES(Results, walls, ROOM_CELLS)
    MAYBE_NUMBER(Results, penalty_ms, ANY)
    MAYBE_FLAG(Results, was_paused)
    TEXT(Results, run, OPTIONAL, WORD_BYTES)
    TEXT(Results, unsaved, OPTIONAL, SENTENCE_BYTES)
    MAYBE_NESTED(Results, board, BoardOptions)
    MAYBE_NUMBER(Results, secret_until, ANY)
    MAYBE_NUMBER(Results, elapsed_ms, ANY)
    MAYBE_NESTED(Results, match, MatchScores)
    TEXT(Results, why_unranked, OPTIONAL, SENTENCE_BYTES)
    MAYBE_NESTED(Results, average, AverageInfo)
    TEXT(Results, why_unrated, OPTIONAL, SENTENCE_BYTES)
    MAYBE_NUMBER(Results, outage_ms, ANY))

/* The server has been away in this game for `total_ms`. */
RECORD(Outage, NAMED,
    NUMBER(Outage, round, REQUIRED, ANY)
    NUMBER(Outage, total_ms, REQUIRED, ANY)
    NUMBER(Outage, off_clock_ms, REQUIRED, LONGEST_RACE_MS))

/* `qr` has a byte for each square of the code, row by row: 1 for dark. */
RECORD(WebLink, NAMED,
    TEXT(WebLink, url, REQUIRED, SENTENCE_BYTES)
    NUMBER(WebLink, qr_side, REQUIRED, QR_MAX_SIDE)
    BYTES(WebLink, qr, QR_MAX_SIDE * QR_MAX_SIDE))

RECORD(OnlinePlayer, NAMED,
    TEXT(OnlinePlayer, name, REQUIRED, NAME_MAX_BYTES)
    FLAG(OnlinePlayer, bot, OPTIONAL)
    FLAG(OnlinePlayer, in_room, OPTIONAL))

RECORD(Online, NAMED,
    NUMBER(Online, total, REQUIRED, ANY)
    LIST(Online, players, OnlinePlayer, ROWS_PER_PAGE))

RECORD(Chat, NAMED,
    NUMBER(Chat, player, REQUIRED, ANY)
    TEXT(Chat, name, REQUIRED, NAME_MAX_BYTES)
    TEXT(Chat, text, REQUIRED, CHAT_MAX_BYTES))

/* From the server, in co-op. */

RECORD(QuestStart, NAMED,
    NUMBER(QuestStart, round, REQUIRED, ANY)
    NESTED(QuestStart, rules, REQUIRED, Rules)
    LIST(QuestStart, racers, Badge, ROLE_COUNT)
    MAYBE_NUMBER(QuestStart, you, NAVIGATOR)
    NUMBER(QuestStart, seq, REQUIRED, ANY)
    NUMBER(QuestStart, stamp, REQUIRED, LONGEST_RACE_MS)
    MAYBE_NUMBER(QuestStart, level, LEVEL_COUNT))

RECORD(FeatureInfo, NAMED,
    WORD(FeatureInfo, kind, FEATURE_KIND_NAMES)
    TEXT(FeatureInfo, name, REQUIRED, WORD_BYTES)
    NUMBER(FeatureInfo, cell, REQUIRED, LAST_CELL)
    MAYBE_NUMBER(FeatureInfo, direction, WEST)
    MAYBE_NUMBER(FeatureInfo, beat, BEATS - 1))

/* The stone that opens a door with one, two or three of the rune. */
RECORD(RuneRow, NAMED,
    WORD(RuneRow, rune, RUNE_NAMES)
    WORD(RuneRow, one, COLOUR_NAMES)
    WORD(RuneRow, two, COLOUR_NAMES)
    WORD(RuneRow, three, COLOUR_NAMES))

RECORD(Chart, NAMED,
    NUMBER(Chart, width, REQUIRED, ROOM_MAX_SIDE)
    NUMBER(Chart, height, REQUIRED, ROOM_MAX_SIDE)
    MAYBE_NUMBER(Chart, start, LAST_CELL)
    NUMBER(Chart, exit, REQUIRED, LAST_CELL)
    BYTES(Chart, walls, ROOM_CELLS)
    LIST(Chart, features, FeatureInfo, QUEST_MAX_FEATURES)
    BYTES(Chart, trail, ROOM_CELLS)
    MAYBE_LIST(Chart, runes, RuneRow, RUNE_ROWS))

RECORD(JourneyInfo, NAMED,
    NUMBER(JourneyInfo, elapsed_ms, REQUIRED, LONGEST_RACE_MS)
    FLAG(JourneyInfo, paused, OPTIONAL)
    NUMBER(JourneyInfo, penalty_ms, REQUIRED, ANY)
    NUMBER(JourneyInfo, turns, REQUIRED, MAX_RACER_STEPS)
    NUMBER(JourneyInfo, flares, REQUIRED, ANY)
    TEXT(JourneyInfo, open, OPTIONAL, WORD_BYTES)
    MAYBE_NUMBER(JourneyInfo, explorer, LAST_CELL)
    MAYBE_NUMBER(JourneyInfo, strikes, ANY)
    MAYBE_NUMBER(JourneyInfo, cleared, ANY) /* at the end: a bit for each of the first features */)

RECORD(BarrierInfo, NAMED,
    NUMBER(BarrierInfo, direction, REQUIRED, WEST)
    WORD(BarrierInfo, colour, COLOUR_NAMES)
    FLAG(BarrierInfo, passable, OPTIONAL))

/* The first four are sets of sides. */
RECORD(RuinsScene, NAMED,
    NUMBER(RuinsScene, rubble, REQUIRED, ALL_SIDES)
    NUMBER(RuinsScene, holes, REQUIRED, ALL_SIDES)
    NUMBER(RuinsScene, seal, REQUIRED, ALL_SIDES)
    NUMBER(RuinsScene, snores, REQUIRED, ALL_SIDES)
    TEXT(RuinsScene, rune, OPTIONAL, WORD_BYTES)
    NUMBER(RuinsScene, copies, OPTIONAL, RUNE_MOST_COPIES)
    FLAG(RuinsScene, pick, OPTIONAL)
    FLAG(RuinsScene, bone, OPTIONAL)
    TEXT(RuinsScene, report, REQUIRED, CHAT_MAX_BYTES))

RECORD(Scene, NAMED,
    NUMBER(Scene, seq, REQUIRED, ANY)
    TEXT(Scene, event, REQUIRED, WORD_BYTES)
    TEXT(Scene, news, REQUIRED, PROSE_BYTES)
    TEXT(Scene, text, REQUIRED, PROSE_BYTES)
    TEXT(Scene, now, REQUIRED, PROSE_BYTES)
    TEXT(Scene, landmark, OPTIONAL, WORD_BYTES)
    NUMBER(Scene, exits, REQUIRED, ALL_SIDES)
    LIST(Scene, barriers, BarrierInfo, 4)
    NUMBER(Scene, keys, REQUIRED, (1 << KEY_COLOURS) - 1)
    MAYBE_NESTED(Scene, ruins, RuinsScene)
    TEXT(Scene, report, OPTIONAL, CHAT_MAX_BYTES))
