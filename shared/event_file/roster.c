#include "event_file/roster.h"

#include <string.h>

#include "base/buffer.h"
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

static bool is_heading(const char *text, const char *wanted) {
    char word[64];
    text_copy(word, sizeof word, text);
    word[strcspn(word, ":*")] = '\0';
    if (wanted)
        return text_find(text, &wanted, 1, sizeof wanted) == 0;
    return text_find(text_trim(word), HEADINGS, COUNT_OF(HEADINGS), sizeof HEADINGS[0]) >= 0;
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

/* Keeps only the cells under the heading. That is passed by value, as the cells move. */
static bool keep_column(Sheet *sheet, SheetCell heading, Buffer *note, Problem *problem) {
    size_t kept = 0;
    uint32_t rows = 0, named = 0, row = heading.row;
    for (size_t i = 0; i < sheet->count; i++) {
        SheetCell cell = sheet->cells[i];
        if (cell.row <= heading.row)
            continue;
        if (cell.column >= heading.row_width)
            return problem_set(problem,
                               "row %u has more columns than the heading: put quotes around a "
                               "name with a separator in it",
                               cell.row + 1);
        rows += cell.row != row;
        row = cell.row;
        named += cell.column == heading.column;
        if (cell.column == heading.column && strcmp(cell.text, heading.text) != 0)
            sheet->cells[kept++] = cell;
    }
    sheet->count = kept;
    buffer_printf(note, "the column '%.40s', below row %u", heading.text, heading.row + 1);
    if (rows > named)
        buffer_printf(note, ", without %u row%s with no name", rows - named, plural(rows - named));
    return true;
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

static bool add_name(Roster *roster, HashMap *seen, SheetCell *cell, Pool *pool, Problem *problem) {
    char name[NAME_SIZE];
    if (!name_clean(cell->text, name, problem))
        return problem_set(problem, "row %u, '%.60s': %s", cell->row + 1, cell->text,
                           problem->text);
    char *key = name_key(name);
    const SheetCell *twin = hash_map_get(seen, key);
    if (!twin)
        hash_map_add(seen, pool_text(pool, key), cell);
    free(key);
    if (twin)
        return problem_set(problem, "row %u: '%s' is the same name as '%s' in row %u",
                           cell->row + 1, name, twin->text, twin->row + 1);
    if (roster->count == MAX_ENTRANTS)
        return problem_set(problem, "a roster has at most %d names", MAX_ENTRANTS);
    roster->names[roster->count++] = pool_text(pool, name);
    return true;
}

static bool take_names(Sheet *sheet, Buffer *note, Roster *roster, Problem *problem) {
    if (sheet->count > 0 && is_total(sheet->cells[sheet->count - 1].text))
        buffer_printf(note, ", without the total in row %u", sheet->cells[--sheet->count].row + 1);
    drop_list_marks(sheet->cells, sheet->count, note);
    HashMap seen = {0};
    bool good = true;
    roster->names = POOL_ARRAY(sheet->pool, MAX_ENTRANTS, const char *);
    char *plain = pool_copy(sheet->pool, buffer_text(note), note->length + 1);
    text_make_plain(plain);
    roster->note = plain;
    for (size_t i = 0; good && i < sheet->count; i++)
        good = add_name(roster, &seen, &sheet->cells[i], sheet->pool, problem);
    hash_map_free(&seen);
    return good && (roster->count > 0 || problem_set(problem, "it has no names"));
}

static bool keep_names(Sheet *sheet, const char *column, Buffer *note, Problem *problem) {
    if (sheet->unclosed)
        return problem_set(problem, "row %u: a quotation mark is never closed", sheet->row + 1);
    if (sheet->count == 0)
        return problem_set(problem, "it has no names");
    const SheetCell *heading = find_heading(sheet, column);
    if (!heading && column)
        return problem_set(problem, "it has no column headed '%.40s'", column);
    if (!heading)
        return keep_lines(sheet, note, problem);
    return (column || (check_rivals(sheet, heading, problem) &&
                       check_stands_apart(sheet, heading, problem))) &&
           keep_column(sheet, *heading, note, problem);
}

bool roster_parse(const char *text, const char *column, Pool *pool, Roster *roster,
                  Problem *problem) {
    *roster = (Roster){0};
    Sheet sheet = best_sheet(text, column, pool);
    Buffer note = {0};
    bool good =
        keep_names(&sheet, column, &note, problem) && take_names(&sheet, &note, roster, problem);
    buffer_free(&note);
    free(sheet.cells);
    return good;
}
