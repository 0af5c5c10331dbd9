#include "client/tui/preferences.h"

#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "files/files.h"
#include "files/ini.h"

enum { FORMAT_VERSION = 1, MAX_FILE_BYTES = 64 * 1024 };

bool preferences_read_controls(Preferences *preferences, const char *name, Problem *problem) {
    int index = TEXT_CHOOSE("controls", name, CONTROLS_NAMES, problem);
    if (index >= 0)
        preferences->controls = (Controls)index;
    return index >= 0;
}

bool preferences_read_ghost(Preferences *preferences, const char *name, Problem *problem) {
    int index = TEXT_CHOOSE("ghost", name, GHOST_NAMES, problem);
    if (index >= 0)
        preferences->ghost = (GhostKind)index;
    return index >= 0;
}

bool preferences_read_zoom(Preferences *preferences, const char *name, Problem *problem) {
    int index = TEXT_CHOOSE("zoom", name, ZOOM_NAMES, problem);
    if (index >= 0)
        preferences->zoom = (Zoom)index;
    return index >= 0;
}

static bool read_version(Preferences *preferences, const char *value, Problem *problem) {
    (void)preferences;
    uint32_t version;
    if (text_to_number(value, &version) && version == FORMAT_VERSION)
        return true;
    return problem_set(problem, "this mazerace reads settings of version %d, not '%s'",
                       FORMAT_VERSION, value);
}

static bool read_name(Preferences *preferences, const char *value, Problem *problem) {
    return *value == '\0' || name_clean(value, preferences->name, problem);
}

static const struct {
    const char *name;
    bool (*read)(Preferences *preferences, const char *value, Problem *problem);
} PLAYER_SETTINGS[] = {{"name", read_name},
                       {"controls", preferences_read_controls},
                       {"ghost", preferences_read_ghost},
                       {"version", read_version},
                       {"zoom", preferences_read_zoom}};

static bool take_setting(void *context, const IniEntry *entry, Problem *problem) {
    enum { PLAYER, KEYS };
    static const char *const SECTIONS[] = {[PLAYER] = "player", [KEYS] = "keys"};
    Preferences *preferences = context;
    int kind = *entry->section ? TEXT_CHOOSE("section", entry->section, SECTIONS, problem) : PLAYER;
    if (kind == KEYS)
        return keymap_bind(&preferences->keymap, entry->key, entry->value, problem);
    int index = kind < 0 ? -1 : TEXT_CHOOSE("setting", entry->key, PLAYER_SETTINGS, problem);
    return index >= 0 && PLAYER_SETTINGS[index].read(preferences, entry->value, problem);
}

static bool is_setting(const char *word) {
    Problem unknown;
    return TEXT_CHOOSE("setting", word, PLAYER_SETTINGS, &unknown) >= 0;
}

/* Containers often have no $USER. */
static const char *login_name(void) {
    const char *name = getenv("USER");
    if (name && name[0])
        return name;
    const struct passwd *account = getpwuid(getuid());
    return account ? account->pw_name : NULL;
}

Preferences preferences_default(void) {
    return (Preferences){.controls = CONTROLS_RUN, .keymap = keymap_default()};
}

bool preferences_load(Preferences *preferences, const char *path, Problem *problem) {
    *preferences = preferences_default();
    const char *login = login_name();
    Problem unfit;
    if (!login || !name_clean(login, preferences->name, &unfit))
        preferences->name[0] = '\0';
    if (access(path, F_OK) != 0)
        return true;
    Buffer text = {0};
    Encoding encoding = {0};
    if (!files_read_encoded(path, MAX_FILE_BYTES, &encoding, &text, problem))
        return false;
    if (encoding.warning[0])
        fprintf(stderr, "mazerace: %s\n", encoding.warning);
    bool good =
        ini_read(buffer_text(&text), &(IniFormat){take_setting, is_setting}, preferences, problem);
    buffer_free(&text);
    return good || problem_set(problem, "%s, %s", path, problem->text);
}
