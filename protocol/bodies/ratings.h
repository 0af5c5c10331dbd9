/* The bodies of the messages about ratings and the rated queue. bodies.h explains the rows. */
/* clang-format off */

/* A rating as it is shown. On the wire, these fields lie flat in each record that has one. */
#define SHOWN_RATING_FIELDS \
    NUMBER(ShownRating, rating, REQUIRED, INT32_MAX) \
    TEXT(ShownRating, tier, REQUIRED, WORD_BYTES) \
    NUMBER(ShownRating, games, REQUIRED, ANY) \
    FLAG(ShownRating, provisional, OPTIONAL)
RECORD(ShownRating, NAMED, SHOWN_RATING_FIELDS)

RECORD(RatingChange, NAMED,
    FLATTENED(ShownRating, shown, SHOWN_RATING_FIELDS)
    NUMBER(RatingChange, before, REQUIRED, INT32_MAX))

RECORD(Queued, NAMED,
    FLATTENED(ShownRating, shown, SHOWN_RATING_FIELDS)
    NUMBER(Queued, waiting, REQUIRED, ANY) /* counts the player too */
    NUMBER(Queued, waited_ms, REQUIRED, ANY)
    NUMBER(Queued, penalty_ms, REQUIRED, ANY)) /* what is left of the wait for leaving before go */

/* `limit` is 0 for a whole page. */
RECORD(GetRatings, NAMED,
    FLAG(GetRatings, bots, OPTIONAL)
    NUMBER(GetRatings, offset, OPTIONAL, INT32_MAX)
    NUMBER(GetRatings, limit, OPTIONAL, ROWS_PER_PAGE)
    TEXT(GetRatings, name, OPTIONAL, NAME_MAX_BYTES))

RECORD(RatingRow, NAMED,
    FLATTENED(ShownRating, shown, SHOWN_RATING_FIELDS)
    NUMBER(RatingRow, place, REQUIRED, ANY)
    TEXT(RatingRow, name, REQUIRED, NAME_MAX_BYTES)
    REAL(RatingRow, mu)
    REAL(RatingRow, sigma))

RECORD(Ratings, NAMED,
    FLAG(Ratings, bots, OPTIONAL)
    NUMBER(Ratings, offset, REQUIRED, INT32_MAX)
    NUMBER(Ratings, total, REQUIRED, ANY)
    LIST(Ratings, rows, RatingRow, ROWS_PER_PAGE)
    MAYBE_NESTED(Ratings, own, RatingRow))

RECORD(RatedGame, NAMED,
    TEXT(RatedGame, run, REQUIRED, WORD_BYTES)
    DATE(RatedGame, date)
    NUMBER(RatedGame, place, REQUIRED, MAX_RACERS)
    NUMBER(RatedGame, out_of, REQUIRED, MAX_RACERS)
    NUMBER(RatedGame, before, REQUIRED, INT32_MAX)
    NUMBER(RatedGame, rating, REQUIRED, INT32_MAX))

RECORD(RatingHistory, NAMED,
    TEXT(RatingHistory, name, REQUIRED, NAME_MAX_BYTES)
    FLAG(RatingHistory, bots, OPTIONAL)
    NUMBER(RatingHistory, offset, REQUIRED, INT32_MAX)
    NUMBER(RatingHistory, total, REQUIRED, ANY)
    LIST(RatingHistory, rows, RatedGame, ROWS_PER_PAGE) /* the newest first */
    MAYBE_NESTED(RatingHistory, own, RatingRow))
