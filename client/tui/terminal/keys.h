/* Keys, the actions they stand for, and the map between them. */
#pragma once

#include "base/problem.h"
#include "maze/maze.h"

/* A Unicode character, or one of the values below. */
typedef uint32_t Key;

enum {
    K_TAB = '\t',
    K_ENTER = '\n',
    K_ESCAPE = 27,
    K_BACKSPACE = 127,
    K_UP = 0x110000,
    K_DOWN,
    K_LEFT,
    K_RIGHT,
    K_HOME,
    K_END,
    K_PAGE_UP,
    K_PAGE_DOWN,
    K_INSERT,
    K_DELETE,
    K_KEYPAD_0,             /* and the nine after it */
    K_F1 = K_KEYPAD_0 + 10, /* and the eleven after it */
};

typedef enum {
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_CONFIRM,
    ACTION_BACK,
    ACTION_SWITCH,
    ACTION_CHAT,
    ACTION_START,
    ACTION_EDIT,
    ACTION_ADD_BOT,
    ACTION_KICK,
    ACTION_WATCH,
    ACTION_FORFEIT,
    ACTION_CANCEL,
    ACTION_SWAP,
    ACTION_FLARE,
    ACTION_HELP,
    ACTION_QUIT,
    /* These work only on a screen that claims them, so they can share a key with another. */
    ACTION_RESTART,
    ACTION_GHOST,
    ACTION_PRACTISE,
    ACTION_EXPORT,
    ACTION_NEXT_BOT,
    ACTION_NEXT_PRESET,
    ACTION_BOARDS,
    ACTION_HISTORY,
    ACTION_STATS,
    ACTION_BOTS,
    ACTION_PAGE_UP,
    ACTION_PAGE_DOWN,
    ACTION_FIRST,
    ACTION_LAST,
    ACTION_ZOOM,
    ACTION_LOOK,
    ACTION_INVITE,
    ACTION_NEXT_PLACE,
    ACTION_RUBBLE,
    ACTION_HOLE,
    ACTION_SLEEPER,
    ACTION_REPORT,
    ACTION_COUNT,
    ACTION_NONE = ACTION_COUNT,
} Action;

typedef uint64_t ActionSet;
#define CLAIM(action) ((ActionSet)1 << (action))
#define CLAIM_RECORDS (CLAIM(ACTION_BOARDS) | CLAIM(ACTION_HISTORY))
#define CLAIM_VIEW (CLAIM(ACTION_ZOOM) | CLAIM(ACTION_LOOK))
#define CLAIM_PAGING \
    (CLAIM(ACTION_PAGE_UP) | CLAIM(ACTION_PAGE_DOWN) | CLAIM(ACTION_FIRST) | CLAIM(ACTION_LAST))

/* Only the first four actions have a direction. */
static inline Direction action_direction(Action action) {
    static const Direction DIRECTIONS[] = {NORTH, SOUTH, WEST, EAST};
    return DIRECTIONS[action];
}

enum { KEYS_PER_ACTION = 6 };

typedef struct {
    Key keys[ACTION_COUNT][KEYS_PER_ACTION]; /* 0 where there is none */
    bool chosen[ACTION_COUNT];               /* bound by the user */
} Keymap;

typedef struct {
    char text[16];
} KeyLabel;

Keymap keymap_default(void);

/* `list` holds key names. Each is taken away from any action that had it by default. */
bool keymap_bind(Keymap *keymap, const char *action_name, const char *list, Problem *problem);

/* Letters match in either case, so Caps Lock changes nothing. A claimed action comes first. A
 * letter that has no action counts as its key_in_latin. */
Action keymap_action(const Keymap *keymap, Key key, ActionSet claimed);

/* Returns "-" for no key. */
KeyLabel key_label(Key key);

static inline KeyLabel keymap_label(const Keymap *keymap, Action action) {
    return key_label(keymap->keys[action][0]);
}

bool key_is_text(Key key);

/* For a Cyrillic or Greek letter, returns what its key gives on a US keyboard. Returns any other
 * key in lower case. */
Key key_in_latin(Key key);

/* A digit on the keypad is that digit, but 8, 2, 4 and 6 are arrows unless one is `typing`. */
Key key_from_keypad(Key key, bool typing);

/* Writes a text key as UTF-8, with a terminator. */
void key_to_text(Key key, char text[5]);
