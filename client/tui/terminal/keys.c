#include "client/tui/terminal/keys.h"

#include <stdio.h>
#include <string.h>
#include <wctype.h>

#include "base/text.h"

static const struct {
    const char *name;
    Key keys[KEYS_PER_ACTION];
} ACTIONS[ACTION_COUNT] = {
    [ACTION_UP] = {"up", {K_UP, 'w', 'k'}},
    [ACTION_DOWN] = {"down", {K_DOWN, 's', 'j'}},
    [ACTION_LEFT] = {"left", {K_LEFT, 'a', 'h'}},
    [ACTION_RIGHT] = {"right", {K_RIGHT, 'd', 'l'}},
    [ACTION_CONFIRM] = {"confirm", {K_ENTER, ' ', 'r'}},
    [ACTION_BACK] = {"back", {K_ESCAPE}},
    [ACTION_SWITCH] = {"switch", {K_TAB}},
    [ACTION_CHAT] = {"chat", {'t'}},
    [ACTION_START] = {"start", {'g'}},
    [ACTION_EDIT] = {"edit", {'e'}},
    [ACTION_ADD_BOT] = {"add-bot", {'b'}},
    [ACTION_KICK] = {"kick", {'x'}},
    [ACTION_WATCH] = {"watch", {'v'}},
    [ACTION_FORFEIT] = {"forfeit", {'f'}},
    [ACTION_CANCEL] = {"cancel", {'c'}},
    [ACTION_SWAP] = {"swap", {'o'}},
    [ACTION_FLARE] = {"flare", {'z'}},
    [ACTION_HELP] = {"help", {'?', K_F1}},
    [ACTION_QUIT] = {"quit", {'q'}},
    [ACTION_RESTART] = {"restart", {'r'}},
    [ACTION_GHOST] = {"ghost", {'g'}},
    [ACTION_PRACTISE] = {"practise", {'p'}},
    [ACTION_EXPORT] = {"export", {'e'}},
    [ACTION_NEXT_BOT] = {"next-bot", {'n'}},
    [ACTION_NEXT_PRESET] = {"next-preset", {'p'}},
    [ACTION_BOARDS] = {"boards", {'b'}},
    [ACTION_HISTORY] = {"history", {'m'}},
    [ACTION_STATS] = {"statistics", {'p'}},
    [ACTION_BOTS] = {"people-or-bots", {'b'}},
    [ACTION_PAGE_UP] = {"page-up", {K_PAGE_UP, '['}},
    [ACTION_PAGE_DOWN] = {"page-down", {K_PAGE_DOWN, ']'}},
    [ACTION_FIRST] = {"first", {K_HOME, '0'}},
    [ACTION_LAST] = {"last", {K_END, '$'}},
    [ACTION_ZOOM] = {"zoom", {'z', '+'}},
    [ACTION_LOOK] = {"look", {'v'}},
    [ACTION_INVITE] = {"invite", {'i'}},
    [ACTION_NEXT_PLACE] = {"twin", {'n'}},
    [ACTION_RUBBLE] = {"rubble", {'r'}},
    [ACTION_HOLE] = {"hole", {'o'}},
    [ACTION_SLEEPER] = {"sleeper", {'z'}},
    [ACTION_REPORT] = {"report", {'!'}},
};

/* Where a key has two names, the first is the one shown. */
static const struct {
    const char *name;
    Key key;
} NAMED_KEYS[] = {
    {"Up", K_UP},
    {"Down", K_DOWN},
    {"Left", K_LEFT},
    {"Right", K_RIGHT},
    {"Enter", K_ENTER},
    {"Return", K_ENTER},
    {"Space", ' '},
    {"Tab", K_TAB},
    {"Esc", K_ESCAPE},
    {"Escape", K_ESCAPE},
    {"Home", K_HOME},
    {"End", K_END},
    {"PageUp", K_PAGE_UP},
    {"PageDown", K_PAGE_DOWN},
    {"Backspace", K_BACKSPACE},
    {"Insert", K_INSERT},
    {"Delete", K_DELETE},
    {"Comma", ','},
    {"Semicolon", ';'},
};

enum { FUNCTION_KEYS = 12 };

/* Each row has some letters, and the US keys in the same places. The capitals are listed because
 * the C locale knows no case for them. */
static const struct {
    const char *letters, *latin;
} LAYOUTS[] = {
    {"йцукенгшщзхъфывапролдячсмить", "qwertyuiop[]asdfghjklzxcvbnm"}, /* Russian */
    {"ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЯЧСМИТЬ", "qwertyuiop[]asdfghjklzxcvbnm"},
    {"іїўІЇЎ", "s]os]o"},                                       /* Ukrainian and Belarusian */
    {"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"}, /* Greek */
    {"ΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ", "ertyuiopasdfghjklzxcvbnm"},
};

Keymap keymap_default(void) {
    Keymap keymap = {0};
    for (Action action = 0; action < ACTION_COUNT; action++)
        memcpy(keymap.keys[action], ACTIONS[action].keys, sizeof keymap.keys[action]);
    return keymap;
}

bool key_is_text(Key key) {
    return key >= ' ' && key != K_BACKSPACE && key < K_UP;
}

static Key fold_case(Key key) {
    return key_is_text(key) ? (Key)towlower((wint_t)key) : key;
}

static bool has_key(const Keymap *keymap, Action action, Key key) {
    for (size_t i = 0; key && i < KEYS_PER_ACTION; i++)
        if (fold_case(keymap->keys[action][i]) == fold_case(key))
            return true;
    return false;
}

Key key_in_latin(Key key) {
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        const char *letters = LAYOUTS[i].letters;
        for (const char *latin = LAYOUTS[i].latin; *latin; latin++)
            if (text_next(&letters) == key)
                return (Key)*latin;
    }
    return fold_case(key);
}

Key key_from_keypad(Key key, bool typing) {
    static const Key STEERING[] = {'0', '1', K_DOWN, '3', K_LEFT, '5', K_RIGHT, '7', K_UP, '9'};
    if (key < K_KEYPAD_0 || key >= K_F1)
        return key;
    return typing ? '0' + key - K_KEYPAD_0 : STEERING[key - K_KEYPAD_0];
}

static Action bound_action(const Keymap *keymap, Key key, ActionSet claimed) {
    for (Action action = ACTION_COUNT; action-- > 0;)
        if ((action <= ACTION_QUIT || claimed & CLAIM(action)) && has_key(keymap, action, key))
            return action;
    return ACTION_NONE;
}

Action keymap_action(const Keymap *keymap, Key key, ActionSet claimed) {
    Action action = bound_action(keymap, key, claimed);
    return action != ACTION_NONE ? action : bound_action(keymap, key_in_latin(key), claimed);
}

void key_to_text(Key key, char text[5]) {
    text[text_encode(key, text)] = '\0';
}

KeyLabel key_label(Key key) {
    KeyLabel name = {"-"};
    if (key >= K_F1)
        snprintf(name.text, sizeof name.text, "F%u", key - K_F1 + 1);
    else if (key_is_text(key))
        key_to_text(key, name.text);
    for (size_t i = COUNT_OF(NAMED_KEYS); i-- > 0;)
        if (NAMED_KEYS[i].key == key)
            text_copy(name.text, sizeof name.text, NAMED_KEYS[i].name);
    return name;
}

static bool key_named(const char *name, Key *key, Problem *problem) {
    const char *rest = name;
    *key = fold_case(text_next(&rest));
    uint32_t number;
    if (*rest == '\0' && key_is_text(*key))
        return true;
    if (*key == 'f' && text_to_number(rest, &number) && number >= 1 && number <= FUNCTION_KEYS) {
        *key = K_F1 + number - 1;
        return true;
    }
    int index = TEXT_CHOOSE("key", name, NAMED_KEYS, problem);
    if (index < 0)
        return problem_set(problem, "%s; or F1 to F12, or one character", problem->text);
    *key = NAMED_KEYS[index].key;
    return true;
}

static void unbind(Keymap *keymap, Action action, Key key) {
    Key *keys = keymap->keys[action];
    size_t kept = 0;
    for (size_t i = 0; i < KEYS_PER_ACTION; i++) {
        Key other = keys[i];
        keys[i] = 0;
        if (other != key)
            keys[kept++] = other;
    }
}

static bool bind_key(Keymap *keymap, Action action, const char *name, Problem *problem) {
    Key key;
    if (!key_named(name, &key, problem))
        return false;
    for (Action holder = 0; holder < ACTION_COUNT; holder++) {
        if (holder != action && keymap->chosen[holder] && has_key(keymap, holder, key))
            return problem_set(problem, "the key '%s' is already bound to %s", name,
                               ACTIONS[holder].name);
        unbind(keymap, holder, key);
    }
    for (size_t i = 0; i < KEYS_PER_ACTION; i++) {
        if (keymap->keys[action][i] == 0) {
            keymap->keys[action][i] = key;
            return true;
        }
    }
    return problem_set(problem, "an action can have at most %d keys", KEYS_PER_ACTION);
}

bool keymap_bind(Keymap *keymap, const char *action_name, const char *list, Problem *problem) {
    static const char SEPARATORS[] = " \t,;";
    int action = TEXT_CHOOSE("action", action_name, ACTIONS, problem);
    if (action < 0)
        return false;
    if (!keymap->chosen[action])
        memset(keymap->keys[action], 0, sizeof keymap->keys[action]);
    keymap->chosen[action] = true;

    while (*(list += strspn(list, SEPARATORS))) {
        char name[40];
        size_t length = strcspn(list, SEPARATORS);
        text_copy(name, min_u32((uint32_t)length + 1, sizeof name), list);
        if (!bind_key(keymap, (Action)action, name, problem))
            return false;
        list += length;
    }
    return keymap->keys[action][0] ||
           problem_set(problem, "no key is given; write Comma or Semicolon for those two");
}
