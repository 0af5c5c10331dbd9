/* Puts a change of a room's settings into words. */
#include <string.h>

#include "game/settings.h"

static const char *comma(const Buffer *text) {
    return text->length > 0 ? ", " : "";
}

static void describe_maze(const Settings *before, const Settings *after, Buffer *text) {
    const MazeRecipe *old = &before->maze, *new = &after->maze;
    if (before->daily != after->daily && after->daily)
        buffer_printf(text, "%sthe daily maze", comma(text));
    else if (new->preset && (new->preset != old->preset || before->daily != after->daily))
        buffer_printf(text, "%smaze %s", comma(text), new->preset->name);
    else if (new->spec.generator != old->spec.generator || new->spec.width != old->spec.width ||
             new->spec.height != old->spec.height || new->spec.loops != old->spec.loops ||
             new->spec.ends != old->spec.ends || new->route_min != old->route_min ||
             new->route_max != old->route_max)
        buffer_printf(text, "%sanother %ux%u %s maze", comma(text), new->spec.width,
                      new->spec.height, new->spec.generator->name);
    if (strcmp(new->spec.seed, old->spec.seed) != 0)
        buffer_printf(text, "%sa %s seed", comma(text), new->spec.seed[0] ? "chosen" : "secret");
}

typedef struct {
    uint32_t before, after;
    const char *name, *unit; /* `unit` is NULL for a switch */
    const char *if_zero;
} Change;

static void describe_all(const Change *changes, size_t count, Buffer *text) {
    for (const Change *change = changes; change < changes + count; change++) {
        if (change->before == change->after)
            continue;
        buffer_printf(text, "%s%s", comma(text), change->after ? change->name : change->if_zero);
        if (change->after && change->unit)
            buffer_printf(text, " %u%s", change->after, change->unit);
    }
}

bool settings_describe_change(const Settings *before, const Settings *after, Buffer *text) {
    const Change of_game[] = {
        {before->step_ms, after->step_ms, "pace", " ms"},
        {before->fog, after->fog, "fog", "", "no fog"},
        {before->average, after->average, "average of five", NULL, "no average"},
        {before->first_to, after->first_to, "first to", "", "no match"},
        {before->finish_window_s, after->finish_window_s, "finish window", " s",
         "no finish window"},
        {before->time_limit_s, after->time_limit_s, "time limit", " s", "the usual time limit"},
        {before->lag_allowance_ms, after->lag_allowance_ms, "lag allowance", " ms",
         "no lag allowance"},
        {before->countdown_s, after->countdown_s, "countdown", " s", "no countdown"},
        {before->open_fog, after->open_fog, "spectators see all", NULL,
         "spectators see no secrets"},
        {before->show_explorer, after->show_explorer, "explorer shown", NULL, "explorer hidden"},
    };
    const Change of_entry[] = {
        {before->players, after->players, "start with", " ready", "start when all are ready"},
        {before->is_private, after->is_private, "not listed", NULL, "listed"},
    };
    if (before->mode != after->mode)
        buffer_printf(text, "mode %s", after->mode->name);
    describe_maze(before, after, text);
    describe_all(of_game, COUNT_OF(of_game), text);
    bool changes_game = text->length > 0;
    if (before->mode == after->mode)
        describe_all(of_entry, COUNT_OF(of_entry), text);
    if (strcmp(before->password, after->password) != 0)
        buffer_printf(text, "%s%s password", comma(text), after->password[0] ? "a new" : "no");
    return changes_game;
}
