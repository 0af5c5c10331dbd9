#include "client/core/event_words.h"

#include <stdio.h>
#include <string.h>

#include "base/duration.h"
#include "base/text.h"

static Words words_from(Buffer *text) {
    Words words;
    text_copy(words.text, sizeof words.text, buffer_text(text));
    buffer_free(text);
    return words;
}

static void add_count(Buffer *text, uint32_t count, const char *noun) {
    buffer_printf(text, "%u %s%s", count, noun, plural(count));
}

Words event_format_words(const EventPlan *plan) {
    Buffer text = {0};
    event_format(plan->format)->describe(plan, &text);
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
    if (stage_kind(plan->format) == STAGE_MAZE)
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
        buffer_add_text(&text, plan->has_roster      ? "by roster"
                               : plan->sign_up.value ? "by sign-up"
                                                     : "open");
    buffer_add_text(&text, plan->has_roster && plan->sign_up.value ? " or sign-up" : "");
    buffer_add_text(&text, plan->invitations ? ", with invitations" : "");
    buffer_add_text(&text, plan->unlisted.value ? "; unlisted" : "");
    buffer_add_text(&text, plan->bots ? "; bots may play" : "; no bots");
    if (plan->spectator_delay_s.set)
        buffer_printf(&text, "; spectators follow %s behind",
                      span_text(plan->spectator_delay_s.value).text);
    return words_from(&text);
}

static void add_time_to(Buffer *text, const char *before, Date date, Date now, const char *after) {
    buffer_printf(text, "%s%s%s", before, span_text(date - min_u32(date, now)).text, after);
}

Words event_time_words(const EventSummary *event, Date now) {
    Buffer text = {0};
    bool has_heats = stage_kind(event->format) == STAGE_HEAT;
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

Words event_result_words(Optional time_ms) {
    Words words = {"-"};
    if (time_ms.set)
        text_copy(words.text, sizeof words.text, duration_exact(time_ms.value).text);
    return words;
}

Words event_figure_words(Optional figure) {
    Words words = {"-"};
    if (figure.set)
        snprintf(words.text, sizeof words.text, "%u", figure.value);
    return words;
}

Words event_place_words(Optional place) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    uint32_t last = place.value % 10;
    bool is_regular = last >= COUNT_OF(ENDINGS) || place.value / 10 % 10 == 1;
    Words words = {"-"};
    if (place.set)
        snprintf(words.text, sizeof words.text, "%u%s", place.value,
                 ENDINGS[is_regular ? 0 : last]);
    return words;
}

Words event_part_words(const EventSummary *event) {
    Buffer text = {0};
    bool is_placed = event->place.set &&
                     (!event_format(event->format)->eliminates || event->state == EVENT_CLOSED);
    if (event->can_play && stage_kind(event->format) != STAGE_MAZE)
        return (Words){"check in now"};
    if (event->can_sign_up.value || event->can_withdraw.value)
        return event->entered ? (Words){"entered"} : (Words){"sign up now"};
    if (is_placed)
        buffer_add_text(&text, event_place_words(event->place).text);
    if (event->attempts_left.value > 0) {
        buffer_add_text(&text, is_placed ? ", " : "");
        add_count(&text, event->attempts_left.value, "attempt");
    } else if (is_placed) {
        buffer_printf(&text, " of %u", event->entrants);
    } else if (event->entered) {
        buffer_add_text(&text, event->attempts_left.set ? "no attempts left" : "entered");
    }
    return words_from(&text);
}

/* Unset unless a heat is still to open its check-in. */
static Optional next_check_in(const EventPage *page, Date now) {
    const EventSummary *event = &page->summary;
    Date opens = event->due.value - min_u32(event->due.value, page->plan.check_in_s);
    bool says_so = event->why_not && strncmp(event->why_not, "check-in", strlen("check-in")) == 0;
    return (Optional){stage_kind(event->format) == STAGE_HEAT && says_so && opens > now, opens};
}

Words event_next_words(const EventPage *page, Date now) {
    const EventSummary *event = &page->summary;
    Optional check_in = next_check_in(page, now);
    Buffer text = {0};
    if (check_in.set) {
        add_time_to(&text, "check-in for the next heat opens in ", check_in.value, now, "");
    } else if (!event->can_play) {
        buffer_add_text(&text, event->why_not ? event->why_not : "you cannot play now");
    } else if (stage_kind(event->format) == STAGE_MAZE) {
        buffer_add_text(&text, "you have ");
        add_count(&text, event->attempts_left.value, "attempt");
        buffer_add_text(&text, " left. An attempt counts from go, even if you quit");
    } else if (stage_kind(event->format) == STAGE_HEAT) {
        buffer_printf(&text, "check-in for heat %u is open", event->stage.value + 1);
    } else {
        if (event->stage.value < page->matches_count)
            buffer_printf(&text, "%s: ", page->matches[event->stage.value].title);
        add_time_to(&text, "check in within ", event->due.value, now, "");
    }
    return words_from(&text);
}

Words event_leader_words(const EventSummary *event) {
    enum { ROOM_FOR_NAMES = 160 };
    uint32_t named = 1, total = value_or(event->leaders_total, 1);
    Buffer text = {0};
    buffer_add_text(&text, event->leader ? event->leader : "");
    for (; named < event->leaders_count &&
           text.length + strlen(event->leaders[named].name) <= ROOM_FOR_NAMES;
         named++)
        buffer_printf(&text, "%s%s", named + 1 == total ? " and " : ", ",
                      event->leaders[named].name);
    if (named < total)
        buffer_printf(&text, " and %u other%s", total - named, plural(total - named));
    return words_from(&text);
}

Words event_outcome_words(const EventSummary *event) {
    Buffer text = {0};
    bool is_tie = event->leaders_total.value > 1,
         has_won = event->leader && event->place.value == 1;
    if (!event->leader)
        buffer_add_text(&text, "It closed without a winner.");
    else if (is_tie || !has_won)
        buffer_printf(&text, "Won by %s%s.", event_leader_words(event).text,
                      is_tie ? ", in a tie" : "");
    if (has_won || event->place.value > 1)
        buffer_printf(&text, "%sYou came %s of %u%s", text.length ? " " : "",
                      event_place_words(event->place).text, event->entrants, has_won ? "!" : ".");
    return words_from(&text);
}

Words event_score_words(const MatchInfo *match) {
    const MatchSide *sides = match->sides;
    Buffer text = {0};
    if (match->sides_count == 2 && sides[0].name && sides[1].name)
        buffer_printf(&text, "%s %u-%u %s", sides[0].name, sides[0].wins, sides[1].wins,
                      sides[1].name);
    return words_from(&text);
}

static void describe_wait(const MatchSide *known, const MatchSide *unknown, Buffer *text) {
    if (unknown->awaits)
        buffer_printf(text, "%s waits for the %s", known->name, unknown->awaits);
    else
        buffer_printf(text, "%s waits for an opponent", known->name);
}

Words event_match_words(const MatchInfo *match, Date now) {
    MatchSide sides[2] = {event_side(match, 0), event_side(match, 1)};
    const MatchSide *first = &sides[match->winner.value], *second = &sides[!match->winner.value];
    const char *one = first->name ? first->name : "?", *other = second->name ? second->name : "?";
    Buffer text = {0};
    buffer_printf(&text, "%s: ", match->title);
    if (match->winner.set && !second->name)
        buffer_printf(&text, "%s has a bye", one);
    else if (match->walkover)
        buffer_printf(&text, "%s beat %s by a walkover", one, other);
    else if (match->winner.set)
        buffer_printf(&text, "%s beat %s %u-%u", one, other, first->wins, second->wins);
    else if (first->name && second->name)
        buffer_printf(&text, "%s%s", event_score_words(match).text, match->live ? ", live" : "");
    else if (event_match_is_empty(match))
        buffer_add_text(&text, "nobody plays");
    else if (first->name)
        describe_wait(first, second, &text);
    else if (second->name)
        describe_wait(second, first, &text);
    else
        buffer_add_text(&text, "its players are not known yet");
    if (match->note)
        buffer_printf(&text, " (%s)", match->note);
    if (match->due.set)
        add_time_to(&text, ", to play within ", match->due.value, now, "");
    return words_from(&text);
}
