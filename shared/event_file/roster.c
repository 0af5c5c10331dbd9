#include "event_file/roster.h"

#include <string.h>

#include "base/buffer.h"
#include "base/formula.h"
#include "base/hash_map.h"
#include "base/memory.h"
#include "base/name.h"
#include "base/text.h"
#include "event/plan.h"
#include "event_file/sheet.h"

enum { HEADING_WITHIN_ROWS = 20 };

/* The first SURE_HEADINGS are surely headings. The others could also be somebody's name. */
enum { SURE_HEADINGS = 10 };
static const char *const HEADINGS[] = {
    "name",         "names",    "player-name", "full-name", "your-name", "display-name",
    "user-name",    "username", "nickname",    "gamertag",  "player",    "players",
    "handle",       "racer",    "racers",      "entrant",   "entrants",  "participant",
    "participants", "runner",   "runners",
};

/* Ignores what people add to a heading, as in "Name:", "Name *" or "Seed #". */
static bool is_among(const char *text, const char *extras, const char *const *words, size_t count) {
    char word[64];
    text_copy(word, earliest(strcspn(text, extras) + 1, sizeof word), text);
    return text_find(text_trim(word), words, count, sizeof words[0]) >= 0;
}

static bool is_heading(const char *text, const char *wanted) {
    return wanted ? text_find(text, &wanted, 1, sizeof wanted) == 0
                  : is_among(text, ":*", HEADINGS, COUNT_OF(HEADINGS));
}

/* Returns NULL if there is none. A title such as "Players" may stand above the real heading. */
static const SheetCell *find_heading(const Sheet *sheet, const char *wanted) {
    if (sheet->count == 0)
        return NULL;
    const SheetCell *found = NULL, *end = sheet->cells + sheet->count;
    for (const SheetCell *cell = sheet->cells; cell < end && cell->row < HEADING_WITHIN_ROWS;
         cell++) {
        bool alone = (cell == sheet->cells || cell[-1].row != cell->row) &&
                     (cell + 1 == end || cell[1].row != cell->row);
        if (is_heading(cell->text, wanted) && !alone)
            return cell;
        if (is_heading(cell->text, wanted) && !found)
            found = cell;
    }
    return found;
}

static size_t cells_in_row(const Sheet *sheet, uint32_t row) {
    size_t count = 0;
    for (size_t i = 0; i < sheet->count && sheet->cells[i].row <= row; i++)
        count += sheet->cells[i].row == row;
    return count;
}

/* Scores a guess at the separator. With a heading, the best one splits the heading's row most and
 * the names least. Without one, it splits the most rows; '|' is left out, as team tags use it. */
static size_t merit_of(const Sheet *sheet, size_t length, char separator, const char *column) {
    const SheetCell *heading = find_heading(sheet, column);
    if (heading)
        return (2 + cells_in_row(sheet, heading->row)) * (length + 1) - sheet->count;
    size_t uses = 1;
    for (size_t i = 0; separator != '|' && i < sheet->count; i++)
        uses += sheet->cells[i].row_width > 1;
    return uses;
}

static Sheet best_sheet(const char *text, const char *column, Pool *pool) {
    Sheet best = {0};
    size_t best_merit = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        Sheet sheet = sheet_read(text, *separator, pool);
        size_t merit = merit_of(&sheet, strlen(text), *separator, column);
        free(merit > best_merit ? best.cells : sheet.cells);
        if (merit > best_merit) {
            best = sheet;
            best_merit = merit;
        }
    }
    return best;
}

static bool ends_in_colon(const SheetCell *cell) {
    return cell->text[strlen(cell->text) - 1] == ':';
}

static bool check_rivals(const Sheet *sheet, const SheetCell *heading, Problem *problem) {
    for (const SheetCell *cell = heading + 1;
         cell < sheet->cells + sheet->count && cell->row == heading->row; cell++)
        if (is_heading(cell->text, NULL))
            return problem_set(problem,
                               "row %u: both '%.40s' and '%.40s' could be the names. Say "
                               "which with roster-column, under [event]",
                               cell->row + 1, heading->text, cell->text);
    return true;
}

/* Rows above the heading are dropped. So if the heading could be a player's name, something must
 * show that those rows are not players too. */
static bool check_stands_apart(const Sheet *sheet, const SheetCell *heading, Problem *problem) {
    const SheetCell *above = heading;
    while (above > sheet->cells && above->row == heading->row)
        above--;
    if (above->row + 1 != heading->row || ends_in_colon(above) || ends_in_colon(heading) ||
        cells_in_row(sheet, above->row) < cells_in_row(sheet, heading->row) ||
        text_find(heading->text, HEADINGS, SURE_HEADINGS, sizeof HEADINGS[0]) >= 0)
        return true;
    return problem_set(problem,
                       "row %u: '%.40s' could be a heading or a player. Put the heading 'name' "
                       "above the first player",
                       heading->row + 1, heading->text);
}

/* With no heading, a first line is a title if it ends in a colon, or stands apart and is too long
 * for a name. Returns the first name, or NULL if the line could be either. */
static const SheetCell *skip_title(const Sheet *sheet, Problem *problem) {
    const SheetCell *first = sheet->cells, *last = first + sheet->count - 1;
    char name[NAME_SIZE];
    bool set_apart = sheet->count > 1 && first[1].row > first->row + 1;
    if (ends_in_colon(first) || (set_apart && !name_clean(first->text, name, problem)))
        return first + 1;
    if (!set_apart || sheet->count < 3 || last->row - first[1].row != sheet->count - 2)
        return first;
    problem_set(problem,
                "row %u: '%.40s' could be a title or a player. Put the heading 'name' above the "
                "first player",
                first->row + 1, first->text);
    return NULL;
}

/* Returns the length of a leading "12. ", "3) " or "- ", or 0. */
static size_t list_mark_length(const char *text) {
    static const char *const BULLETS[] = {"- ", "* ", "• "};
    size_t digits = strspn(text, "0123456789");
    if (digits > 0)
        return text[digits] && strchr(".)", text[digits]) && text[digits + 1] == ' ' ? digits + 2
                                                                                     : 0;
    for (size_t i = 0; i < COUNT_OF(BULLETS); i++)
        if (strncmp(text, BULLETS[i], strlen(BULLETS[i])) == 0)
            return strlen(BULLETS[i]);
    return 0;
}

/* A number or bullet is dropped only if every name has one. Otherwise it is part of the name. */
static void drop_list_marks(SheetCell *names, size_t count, Buffer *note) {
    size_t marked = 0;
    while (marked < count && list_mark_length(names[marked].text))
        marked++;
    if (marked < count || count < 2)
        return;
    for (size_t i = 0; i < count; i++)
        names[i].text += list_mark_length(names[i].text);
    buffer_add_text(note, ", without the list's numbers or bullets");
}

/* Matches a last row such as "Total" or "Total: 4". */
static bool is_total(const char *text) {
    static const char *const TOTALS[] = {"total", "totals", "grand-total"};
    char word[32];
    text_copy(word, sizeof word, text);
    word[strcspn(word, ":(0123456789")] = '\0';
    const char *bare = text_trim(word);
    return text_find(bare, TOTALS, COUNT_OF(TOTALS), sizeof TOTALS[0]) >= 0 &&
           strchr(" :", text[strlen(bare)]);
}

/* The key ignores case and form, and has ordinary digits for full-width ones. */
static const char *pool_key(Pool *pool, const char *text) {
    char *key = name_key(text);
    const char *kept = pool_text(pool, key);
    free(key);
    return kept;
}

/* Returns the column headed "Seed", or one past the last column. */
static uint32_t seed_column(const Sheet *sheet, const SheetCell *heading) {
    static const char *const SEEDS[] = {"seed", "seeds", "seeding", "seed-no", "seed-number"};
    for (size_t i = 0; i < sheet->count && sheet->cells[i].row <= heading->row; i++) {
        const SheetCell *cell = &sheet->cells[i];
        if (cell->row == heading->row && cell != heading &&
            is_among(cell->text, ":*#(.", SEEDS, COUNT_OF(SEEDS)))
            return cell->column;
    }
    return heading->row_width;
}

/* Keeps only the cells under the heading, each with the seed in its row. */
static void keep_column(Sheet *sheet, const SheetCell *found, Buffer *note, Remarks *remarks) {
    SheetCell heading = *found; /* The cells move. */
    uint32_t seeds = seed_column(sheet, found), nameless = 0;
    size_t kept = 0;
    for (size_t i = 0; i < sheet->count;) {
        SheetCell name = {0}, last = sheet->cells[i];
        const char *seed = NULL;
        for (; i < sheet->count && sheet->cells[i].row == last.row; i++) {
            last = sheet->cells[i];
            name = last.column == heading.column ? last : name;
            seed = last.column == seeds ? last.text : seed;
        }
        name.seed = seed && text_is_plain(seed, strlen(seed)) ? pool_key(sheet->pool, seed) : seed;
        if (last.row <= heading.row)
            continue;
        if (last.column >= heading.row_width) {
            remarks_add(remarks, REMARK_BAD_ROW,
                        "row %u has more columns than the heading: put quotes around a name with "
                        "a separator in it",
                        last.row + 1);
        } else if (!name.text) {
            nameless++;
        } else if (strcmp(name.text, heading.text) != 0) {
            sheet->cells[kept++] = name;
        }
    }
    sheet->count = kept;
    buffer_printf(note, "the column '%.40s', below row %u", heading.text, heading.row + 1);
    if (nameless)
        buffer_printf(note, ", without %u row%s with no name", nameless, plural(nameless));
    if (sheet->comment_row.set && sheet->comment_row.value > heading.row && heading.row_width > 1)
        remarks_add(remarks, REMARK_WARNING,
                    "row %u was skipped as a comment. If a row is a player's, put quotes around "
                    "its first cell",
                    sheet->comment_row.value + 1);
}

/* Keeps every line, except for a title. */
static bool keep_lines(Sheet *sheet, Buffer *note, Problem *problem) {
    for (size_t i = 1; i < sheet->count; i++)
        if (sheet->cells[i].row == sheet->cells[i - 1].row)
            return problem_set(problem,
                               "row %u has several columns, and none is headed 'name'. Add "
                               "that heading, or give yours as roster-column under [event]; "
                               "or put quotes around a name with a comma",
                               sheet->cells[i].row + 1);
    const SheetCell *first = skip_title(sheet, problem);
    if (!first)
        return false;
    buffer_printf(note, "one name a line%s", first == sheet->cells ? "" : ", below a title");
    sheet->count -= (size_t)(first - sheet->cells);
    memmove(sheet->cells, first, sheet->count * sizeof *first);
    return true;
}

/* Reads the number in "2", "2.0", "#2" or "2nd". Those without one come last. */
static uint32_t seed_of(const SheetCell *cell) {
    const char *digits = cell->seed ? strpbrk(cell->seed, "0123456789") : NULL;
    uint32_t seed;
    return digits && text_read_number(&digits, &seed) ? seed : UINT32_MAX;
}

static int compare_seeds(const void *first, const void *second) {
    const SheetCell *a = first, *b = second;
    if (seed_of(a) != seed_of(b))
        return seed_of(a) < seed_of(b) ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

/* Seeds that agree with the order of the rows change nothing, so they need not be perfect. */
static void sort_by_seed(SheetCell *names, size_t count, Buffer *note, Remarks *remarks) {
    size_t in_order = 1;
    while (in_order < count && compare_seeds(&names[in_order - 1], &names[in_order]) < 0)
        in_order++;
    if (in_order >= count)
        return;
    qsort(names, count, sizeof *names, compare_seeds);
    buffer_add_text(note, ", in the order of their seeds");
    for (size_t i = 0; i < count; i++) {
        uint32_t seed = seed_of(&names[i]);
        if (names[i].seed && (seed - 1 >= MAX_BRACKET || (i > 0 && seed == seed_of(&names[i - 1]))))
            remarks_add(
                remarks, REMARK_BAD_ROW,
                "row %u, seed '%.20s': give each seed once, from 1 to %d, or leave it empty",
                names[i].row + 1, names[i].seed, MAX_BRACKET);
    }
}

/* Forms often put an address under "Username". Naming the column shows that it is meant. */
static bool check_not_addresses(const Sheet *sheet, const char *heading, Problem *problem) {
    size_t addresses = 0;
    for (size_t i = 0; i < sheet->count; i++) {
        const char *text = sheet->cells[i].text, *at = strchr(text, '@');
        addresses += at && at > text + (*text == '\'') && strchr(at, '.') && !strchr(text, ' ');
    }
    return addresses == 0 || 2 * addresses < sheet->count ||
           problem_set(problem,
                       "%s%.40s%s holds e-mail addresses, and an event's names are public. Give "
                       "the heading of the players' names as roster-column, under [event]",
                       heading ? "the column '" : "its one column", heading ? heading : "",
                       heading ? "'" : "");
}

static void add_name(Roster *roster, HashMap *seen, SheetCell *cell, Remarks *remarks) {
    char name[NAME_SIZE];
    Problem fault;
    if (cell->text[strlen(cell->text) - 1] != '\'') /* A face such as '-' keeps both its eyes. */
        formula_unescape(cell->text);
    if (!name_clean(cell->text, name, &fault)) {
        remarks_add(remarks, REMARK_BAD_ROW, "row %u, '%.60s': %s", cell->row + 1, cell->text,
                    fault.text);
        return;
    }
    const char *key = pool_key(remarks->pool, name);
    const SheetCell *twin = hash_map_get(seen, key);
    if (twin) {
        remarks_add(remarks, REMARK_BAD_ROW, "row %u: '%s' is the same name as '%s' in row %u",
                    cell->row + 1, name, twin->text, twin->row + 1);
    } else {
        hash_map_add(seen, key, cell);
        roster->names[roster->count++] = pool_text(remarks->pool, name);
    }
}

static bool take_names(Sheet *sheet, RosterOptions options, Buffer *note, Remarks *remarks,
                       Roster *roster, Problem *problem) {
    if (sheet->count > 0 && is_total(sheet->cells[sheet->count - 1].text))
        buffer_printf(note, ", without the total in row %u", sheet->cells[--sheet->count].row + 1);
    if (sheet->count > MAX_ENTRANTS)
        return problem_set(problem, "a roster has at most %d names", MAX_ENTRANTS);
    drop_list_marks(sheet->cells, sheet->count, note);
    if (options.is_seeded)
        sort_by_seed(sheet->cells, sheet->count, note, remarks);
    char *plain = pool_copy(sheet->pool, buffer_text(note), note->length + 1);
    text_make_plain(plain);
    roster->note = plain;
    roster->names = POOL_ARRAY(sheet->pool, MAX_ENTRANTS, const char *);
    HashMap seen = {0};
    for (size_t i = 0; i < sheet->count; i++)
        add_name(roster, &seen, &sheet->cells[i], remarks);
    hash_map_free(&seen);
    if (remarks->bad_rows > 0)
        return problem_set(problem, "mend the %u bad row%s, and try again", remarks->bad_rows,
                           plural(remarks->bad_rows));
    return roster->count > 0 || problem_set(problem, "it has no names");
}

static bool keep_names(Sheet *sheet, const char *column, Buffer *note, Remarks *remarks,
                       Roster *roster, Problem *problem) {
    if (sheet->unclosed_row.set)
        return problem_set(problem, "row %u: a quotation mark is never closed",
                           sheet->unclosed_row.value + 1);
    if (sheet->count == 0)
        return problem_set(problem, "it has no names");
    const SheetCell *heading = find_heading(sheet, column);
    if (!heading && column)
        return problem_set(problem, "it has no column headed '%.40s'", column);
    if (!heading)
        return keep_lines(sheet, note, problem) && check_not_addresses(sheet, NULL, problem);
    if (!column &&
        !(check_rivals(sheet, heading, problem) && check_stands_apart(sheet, heading, problem)))
        return false;
    const char *title = heading->text;
    roster->has_heading = true;
    keep_column(sheet, heading, note, remarks);
    return column || check_not_addresses(sheet, title, problem);
}

bool roster_parse(const char *text, RosterOptions options, Remarks *remarks, Roster *roster,
                  Problem *problem) {
    *roster = (Roster){0};
    Sheet sheet = best_sheet(text, options.column, remarks->pool);
    Buffer note = {0};
    bool good = keep_names(&sheet, options.column, &note, remarks, roster, problem) &&
                take_names(&sheet, options, &note, remarks, roster, problem);
    buffer_free(&note);
    free(sheet.cells);
    return good;
}
