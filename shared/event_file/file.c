#include "event_file/file.h"

#include <string.h>

#include "base/text.h"
#include "files/files.h"
#include "files/ini.h"

typedef struct {
    EventFile *file;
    int lines[EVENT_KEY_COUNT]; /* on which each key was given; 0 for none */
} Reading;

static int index_of(const char *name) {
    return text_find(name, EVENT_KEYS, EVENT_KEY_COUNT, sizeof(EventKey));
}

static bool is_key(const char *word) {
    return index_of(word) >= 0;
}

static int line_of(const Reading *reading, const char *name) {
    return reading->lines[index_of(name)];
}

static bool refuse_unknown_key(const char *section, const char *name, Problem *problem) {
    const char *names[EVENT_KEY_COUNT];
    size_t count = 0;
    for (const EventKey *key = EVENT_KEYS; key < EVENT_KEYS + EVENT_KEY_COUNT; key++)
        if (strcmp(key->section, section) == 0 && strcmp(key->name, "seed") != 0)
            names[count++] = key->name;
    text_choose("key", name, names, count, sizeof names[0], problem);
    return false;
}

/* In "points = 10 ; 8", the 8 may not be meant as a comment. A comment is suspect if it has a
 * number, and its other words are all in the value too. */
static bool hides_list_items(const EventKey *key, const IniEntry *entry) {
    if (*entry->comment != ';' ||
        (strcmp(key->name, "starts") != 0 && strcmp(key->name, "points") != 0))
        return false;
    bool has_number = false;
    for (const char *word = entry->comment; *(word += strspn(word, " \t;,"));) {
        size_t length = strcspn(word, " \t;,");
        bool is_number = strspn(word, "+0123456789") > 0;
        if (!is_number && !memmem(entry->value, strlen(entry->value), word, length))
            return false;
        has_number |= is_number;
        word += length;
    }
    return has_number;
}

static bool on_entry(void *context, const IniEntry *entry, Problem *problem) {
    static const char *const SECTIONS[] = {"event", "maze", "rules"};
    Reading *reading = context;
    int section = *entry->section ? TEXT_CHOOSE("section", entry->section, SECTIONS, problem) : 0;
    if (section < 0)
        return false;
    int index = index_of(entry->key);
    if (index < 0)
        return refuse_unknown_key(SECTIONS[section], entry->key, problem);
    const EventKey *key = &EVENT_KEYS[index];
    if (strcmp(key->section, SECTIONS[section]) != 0)
        return problem_set(problem, "%s belongs under [%s]", key->name, key->section);
    /* A long list of heats can go on over several lines. */
    if (reading->lines[index] && strcmp(key->name, "starts") != 0)
        return problem_set(problem, "%s was given already, on line %d", key->name,
                           reading->lines[index]);
    if (hides_list_items(key, entry))
        return problem_set(problem, "what follows ' ;' could be a comment or more of the value. "
                                    "Put commas in a list, and ' # ' before a comment");
    reading->lines[index] = entry->line;
    return key->read(key, entry->value, reading->file, problem) ||
           problem_set(problem, "%s: %s", key->name, problem->text);
}

/* A key that no format lists is for all of them. */
static bool suits_format(uint32_t format, const char *key) {
    for (uint32_t other = 0; other < EVENT_FORMATS; other++)
        if (format_has_key(other, key))
            return format_has_key(format, key);
    return true;
}

static bool check_given(const Reading *reading, const char *key, Problem *problem) {
    return line_of(reading, key) || problem_set(problem, "%s is missing under [event]", key);
}

static bool check_format_given(const Reading *reading, Problem *problem) {
    if (check_given(reading, "format", problem))
        return true;
    Buffer names = {0};
    for (size_t i = 0; i < EVENT_FORMATS; i++)
        buffer_add_listed(&names, EVENT_FORMAT_NAMES[i], i, EVENT_FORMATS, "or");
    problem_set(problem, "%s: choose %s", problem->text, buffer_text(&names));
    buffer_free(&names);
    return false;
}

static bool check_keys(const Reading *reading, Problem *problem) {
    static const char *const DEPENDENT[][2] = {
        {"roster-column", "roster"}, {"roster-encoding", "roster"}, {"qualify", "qualifier"}};
    const EventPlan *plan = &reading->file->plan;
    const char *required = event_format(plan->format)->required_key;
    if (!check_given(reading, "name", problem) || !check_format_given(reading, problem) ||
        (required && !check_given(reading, required, problem)))
        return false;
    for (int i = 0; i < EVENT_KEY_COUNT; i++)
        if (reading->lines[i] && !suits_format(plan->format, EVENT_KEYS[i].name))
            return problem_set(problem, "line %d: the format %s has no %s", reading->lines[i],
                               EVENT_FORMAT_NAMES[plan->format], EVENT_KEYS[i].name);
    for (size_t i = 0; i < COUNT_OF(DEPENDENT); i++)
        if (line_of(reading, DEPENDENT[i][0]) && !line_of(reading, DEPENDENT[i][1]))
            return problem_set(problem, "line %d: %s has no effect without a %s",
                               line_of(reading, DEPENDENT[i][0]), DEPENDENT[i][0], DEPENDENT[i][1]);
    return true;
}

static bool lay_out_rounds(const Reading *reading, Problem *problem) {
    EventFile *file = reading->file;
    if (stage_kind(file->plan.format) != STAGE_HEAT) {
        file->plan.rounds = (Optional){file->rounds > 0, file->rounds};
        return true;
    }
    if (!file->every_s && (!file->rounds || file->rounds == file->plan.heats_count))
        return true;
    if (!file->every_s || !file->rounds || file->plan.heats_count != 1)
        return problem_set(problem,
                           "line %d: list each heat's time in starts; or give only the "
                           "first, with both rounds and every",
                           line_of(reading, file->every_s ? "every" : "rounds"));
    for (uint32_t i = 1; i < file->rounds; i++) {
        file->heats[i] = file->heats[0];
        if (!file->every_is_in_days)
            file->heats[i].seconds += i * file->every_s;
        else if (!when_add_days(&file->heats[i], i * file->every_s / SECONDS_IN_A_DAY, problem))
            return problem_set(problem, "line %d: heat %u: %s", line_of(reading, "every"), i + 1,
                               problem->text);
    }
    file->plan.heats_count = file->rounds;
    return true;
}

static void note_assumed_zone(EventFile *file, const When *when) {
    if (file->assumed_zone || !when_assumes_zone(when))
        return;
    file->assumed_zone = when->zone_text;
    remarks_add(&file->remarks, REMARK_WARNING,
                "a time has no zone, so this machine's was assumed: %s", when->zone_text);
}

bool event_file_date(EventFile *file, Date now, PlanFault *fault) {
    EventPlan *plan = &file->plan;
    plan->opens = when_date(&file->opens, now);
    if (plan->closes.set)
        plan->closes.value = when_date(&file->closes, now);
    for (uint32_t i = 0; i < plan->heats_count; i++)
        file->heat_dates[i] = when_date(&file->heats[i], now);
    Settings settings;
    return plan_is_timely(plan, now, fault) && plan_check(plan, &settings, fault);
}

/* Each key of the maze has been checked alone. This can still fail on a preset beside another key,
 * a route that does not suit the rest, or a size at which an equal par takes too long to find. */
static bool choose_par(EventFile *file, PlanFault *fault) {
    Settings settings;
    SettingsPatch *patch = &file->plan.settings;
    fault->key = patch->maze.route_max.set ? "route" : "size";
    fault->key = patch->maze.preset ? "preset" : fault->key;
    if (!settings_create(&settings, &(SettingsPatch){.maze = patch->maze}, fault->problem) ||
        (plan_needs_equal_par(&file->plan) && !recipe_choose_par(&settings.maze, fault->problem)))
        return false;
    patch->maze = maze_recipe_request(&settings.maze);
    return true;
}

bool event_file_parse(EventFile *file, const char *text, Date now, Problem *problem) {
    *file = (EventFile){.remarks.pool = &file->pool, .now = now};
    Reading reading = {file};
    if (!ini_read(text, &(IniFormat){on_entry, is_key}, &reading, problem) ||
        !check_keys(&reading, problem) || !lay_out_rounds(&reading, problem))
        return false;
    note_assumed_zone(file, &file->opens);
    note_assumed_zone(file, &file->closes);
    for (uint32_t i = 0; i < file->plan.heats_count; i++)
        note_assumed_zone(file, &file->heats[i]);
    file->plan.closes.set = line_of(&reading, "closes") != 0;
    file->plan.has_roster = file->roster_path != NULL;
    file->plan.heats = file->heat_dates;
    file->plan.points = file->points;
    plan_set_defaults(&file->plan);
    if (file->plan.season && file->plan.unlisted.value)
        remarks_add(&file->remarks, REMARK_WARNING,
                    "a season is public, so the event does not count in it while it is unlisted");
    PlanFault fault = {problem};
    if (choose_par(file, &fault) && event_file_date(file, now, &fault))
        return true;
    /* If the key at fault was left out, it is the format that needs it. */
    int line = line_of(&reading, fault.key);
    return problem_set(problem, "line %d: %s", line ? line : line_of(&reading, "format"),
                       problem->text);
}

/* The roster's path counts from the event file's folder, and may have been written on Windows. */
static Path roster_path(const EventFile *file, const char *event_path) {
    Path name;
    text_copy(name.text, sizeof name.text, file->roster_path);
    for (char *backslash; (backslash = strchr(name.text, '\\'));)
        *backslash = '/';
    return path_beside(event_path, name.text);
}

static bool load_roster(EventFile *file, const char *event_path, Problem *problem) {
    Path path = roster_path(file, event_path);
    Buffer text = {0};
    Encoding encoding = {file->roster_encoding, "roster-encoding"};
    bool good = files_read_encoded(path.text, ROSTER_MAX_BYTES, &encoding, &text, problem) ||
                problem_set(problem, "the roster: %s", problem->text);
    if (encoding.warning[0])
        remarks_add(&file->remarks, REMARK_WARNING, "%s", encoding.warning);
    RosterOptions options = {file->roster_column, stage_kind(file->plan.format) == STAGE_MATCH};
    if (good && !roster_parse(buffer_text(&text), options, &file->remarks, &file->roster, problem))
        good = problem_set(problem, "the roster %.150s: %s", path.text, problem->text);
    buffer_free(&text);
    uint32_t count = file->roster.count;
    const EventFormat *format = event_format(file->plan.format);
    if (good && options.is_seeded && (count < 2 || count > MAX_BRACKET))
        return problem_set(problem, "the roster %.150s has %u names, and a %s takes 2 to %d",
                           path.text, count, format->title, MAX_BRACKET);
    if (good && format->check_field &&
        !format->check_field(&file->plan, count, &(PlanFault){problem}))
        return problem_set(problem, "the roster %.150s: %s", path.text, problem->text);
    return good;
}

bool event_file_load(EventFile *file, const char *path, Date now, Problem *problem) {
    Buffer text = {0};
    *file = (EventFile){0};
    Encoding encoding = {0};
    bool good = files_read_encoded(path, EVENT_FILE_MAX_BYTES, &encoding, &text, problem);
    if (good && !event_file_parse(file, buffer_text(&text), now, problem))
        good = problem_set(problem, "%.100s, %s", path, problem->text);
    if (encoding.warning[0])
        remarks_add(&file->remarks, REMARK_WARNING, "%s", encoding.warning);
    buffer_free(&text);
    return good && (!file->roster_path || load_roster(file, path, problem));
}

void event_file_free(EventFile *file) {
    pool_free(&file->pool);
}
