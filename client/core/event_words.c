#include "client/core/event_words.h"

#include <stdio.h>

#include "base/duration.h"
#include "base/text.h"

static Words words_from(Buffer *text) {
    Words words;
    text_copy(words.text, sizeof words.text, buffer_text(text));
    buffer_free(text);
    return words;
}

static void add_count(Buffer *text, uint32_t count, const char *noun) {
    buffer_printf(text, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

Words event_format_words(const EventPlan *plan) {
    Buffer text = {0};
    if (plan->format == EVENT_TIME_ATTACK) {
        buffer_add_text(&text, "time attack: ");
        add_count(&text, plan->mazes, "maze");
        buffer_add_text(&text, ", ");
        add_count(&text, plan->attempts, "attempt");
        buffer_add_text(&text, plan->mazes > 1 ? " on each" : "");
        buffer_add_text(&text, plan->hide_times ? "; times hidden until the close" : "");
    } else if (plan->format == EVENT_HEATS) {
        add_count(&text, plan->heats_count, "heat");
        buffer_printf(&text, ", check-in from %s before; points", span_text(plan->check_in_s).text);
        for (uint32_t i = 0; i < plan->points_count; i++)
            buffer_printf(&text, " %u", plan->points[i]);
    } else {
        buffer_printf(&text, "knockout, best of %u; a no-show loses after %s", plan->best_of,
                      span_text(plan->no_show_s).text);
    }
    return words_from(&text);
}

Words event_maze_words(const EventPlan *plan) {
    Settings settings;
    Problem problem;
    Buffer text = {0};
    if (!settings_create(&settings, &(SettingsPatch){.maze = plan->settings.maze}, &problem))
        return (Words){"of a kind that this mazerace does not know"};
    const MazeRecipe *maze = &settings.maze;
    if (maze->preset)
        buffer_printf(&text, "%s: ", maze->preset->name);
    buffer_printf(&text, "%ux%u %s", maze->spec.width, maze->spec.height,
                  maze->spec.generator->name);
    if (maze->spec.loops)
        buffer_printf(&text, ", %u%% loops", maze->spec.loops);
    if (maze->spec.ends != ENDS_CORNERS)
        buffer_printf(&text, ", %s ends", ENDS_NAMES[maze->spec.ends]);
    uint32_t steps = maze->preset ? maze->preset->par_steps : maze->route_max;
    if (maze->preset || (steps > 0 && steps == maze->route_min))
        buffer_printf(&text, ", par %s", duration_exact(steps * plan->settings.step_ms.value).text);
    else if (steps > 0)
        buffer_printf(&text, ", a route of %u-%u steps", maze->route_min, maze->route_max);
    if (plan->format == EVENT_TIME_ATTACK)
        buffer_add_text(&text, plan->same_maze ? "; the same for every attempt"
                                               : "; fresh for each attempt");
    return words_from(&text);
}

Words event_rule_words(const EventPlan *plan) {
    const SettingsPatch *rules = &plan->settings;
    Buffer text = {0};
    buffer_printf(&text, "pace %u ms, ", rules->step_ms.value);
    if (rules->fog.value)
        buffer_printf(&text, "fog %u, ", rules->fog.value);
    buffer_printf(&text, "allowance %u ms, time limit %s", rules->lag_allowance_ms.value,
                  span_text(rules->time_limit_s.value).text);
    return words_from(&text);
}

Words event_entry_words(const EventPlan *plan) {
    Buffer text = {0};
    if (plan->qualifier)
        buffer_printf(&text, "the best %u of the event %.8s", plan->qualify, plan->qualifier);
    else
        buffer_add_text(&text, plan->has_roster ? "by roster" : "open");
    buffer_add_text(&text, plan->invitations ? ", with invitations" : "");
    buffer_add_text(&text, plan->bots ? "; bots may play" : "; no bots");
    if (plan->spectator_delay_s.set)
        buffer_printf(&text, "; spectators follow %s behind",
                      span_text(plan->spectator_delay_s.value).text);
    return words_from(&text);
}

const char *event_tie_break_words(const EventPlan *plan) {
    static const char *const WORDS[EVENT_FORMATS] = {
        "most mazes finished, then the lowest sum; equals share a place",
        "most points, then most finishes, then the lowest total time",
        "a tied game is played again, twice at most; then most wins, then the seed",
    };
    return WORDS[plan->format];
}

static void add_time_to(Buffer *text, const char *before, Date date, Date now, const char *after) {
    buffer_printf(text, "%s%s%s", before, span_text(date - min_u32(date, now)).text, after);
}

Words event_time_words(const EventSummary *event, Date now) {
    Buffer text = {0};
    bool has_heats = event->format == EVENT_HEATS;
    if (event->state >= EVENT_CLOSING)
        buffer_add_text(&text, EVENT_STATE_NAMES[event->state]);
    else if (event->state == EVENT_UPCOMING)
        add_time_to(&text, "opens in ", event->opens, now, "");
    else if (event->due.set && event->due.value > now)
        add_time_to(&text, has_heats ? "heat in " : "play within ", event->due.value, now, "");
    else if (event->closes.set && !event->due.set)
        add_time_to(&text, "", event->closes.value, now, " left");
    else
        buffer_add_text(&text, "under way");
    return words_from(&text);
}
