#include "event/roster.h"

#include <csv.h>
#include <string.h>

#include "base/buffer.h"
#include "base/lookup.h"
#include "base/memory.h"
#include "base/name.h"
#include "base/text.h"
#include "event/plan.h"

enum { HEADING_WITHIN_ROWS = 20 };

static const char *const HEADINGS[] = {
    "name",     "names", "player",  "players",  "player-name", "nickname", "handle",
    "username", "racer", "entrant", "entrants", "participant", "runner",   "gamertag",
};

typedef struct {
    const char *text;
    uint32_t row, column; /* from 0 */
} Field;

/* The cells that are not empty, row by row. */
typedef struct {
    Pool *pool;
    Field *cells;
    size_t count, capacity;
    uint32_t row, column;
    uint32_t widest; /* one more than the last column that is used */
    bool unclosed;
} Sheet;

static void on_cell(void *bytes, size_t length, void *context) {
    Sheet *sheet = context;
    char *text = pool_array(sheet->pool, length + 1, 1);
    if (length > 0)
        memcpy(text, bytes, length);
    if (*(text = text_trim(text))) {
        sheet->cells = mem_grow(sheet->cells, sheet->count, &sheet->capacity, sizeof(Field));
        sheet->cells[sheet->count++] = (Field){text, sheet->row, sheet->column};
        sheet->widest = max_u32(sheet->widest, sheet->column + 1);
    }
    sheet->column++;
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    Sheet *sheet = context;
    sheet->row++;
    sheet->column = 0;
}

static int is_padding(unsigned char letter) {
    return letter == ' ';
}

static Sheet read_sheet(const char *text, char separator, Pool *pool) {
    Sheet sheet = {pool};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_padding);
    csv_set_blk_size(&parser, 64 * 1024);
    csv_parse(&parser, text, strlen(text), on_cell, on_row, &sheet);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    sheet.unclosed = csv_fini(&parser, on_cell, on_row, &sheet) != 0;
    csv_free(&parser);
    return sheet;
}

static bool is_heading(const char *text, const char *wanted) {
    char word[64];
    text_copy(word, sizeof word, text);
    word[strcspn(word, ":*")] = '\0';
    if (wanted)
        return text_find(text, &wanted, 1, sizeof wanted) == 0;
    return text_find(text_trim(word), HEADINGS, COUNT_OF(HEADINGS), sizeof HEADINGS[0]) >= 0;
}

/* NULL when there is none. A title such as "Players" may stand above the real heading. */
static const Field *find_heading(const Sheet *sheet, const char *wanted) {
    if (sheet->count == 0)
        return NULL;
    const Field *found = NULL, *end = sheet->cells + sheet->count;
    for (const Field *cell = sheet->cells; cell < end && cell->row < HEADING_WITHIN_ROWS; cell++) {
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

/* With a heading, the separator is the one that splits its row most, and the names least. With
 * none, it is any that shows the text to be a table; but '|' is also part of team tags. */
static size_t merit_of(const Sheet *sheet, const char *text, char separator, const char *column) {
    size_t length = strlen(text);
    const Field *heading = find_heading(sheet, column);
    if (heading)
        return (2 + cells_in_row(sheet, heading->row)) * (length + 1) - sheet->count;
    size_t uses = 1;
    for (const char *at = text; separator != '|' && (at = strchr(at, separator)); at++)
        uses++;
    return uses;
}

static Sheet best_sheet(const char *text, const char *column, Pool *pool) {
    Sheet best = {0};
    size_t best_merit = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        Sheet sheet = read_sheet(text, *separator, pool);
        size_t merit = merit_of(&sheet, text, *separator, column);
        free(merit > best_merit ? best.cells : sheet.cells);
        if (merit > best_merit) {
            best = sheet;
            best_merit = merit;
        }
    }
    return best;
}

static bool check_rivals(const Sheet *sheet, const Field *heading, Problem *problem) {
    for (const Field *cell = heading + 1;
         cell < sheet->cells + sheet->count && cell->row == heading->row; cell++)
        if (is_heading(cell->text, NULL))
            return problem_set(problem,
                               "row %u: both '%.40s' and '%.40s' could be the names. Say "
                               "which with roster-column, under [event]",
                               cell->row + 1, heading->text, cell->text);
    return true;
}

/* With no heading, a first line is a title if it ends in a colon, or is too long for a name. */
static const Field *skip_title(const Sheet *sheet) {
    const Field *first = sheet->cells;
    char name[NAME_SIZE];
    Problem unfit;
    bool set_apart = sheet->count > 1 && first[1].row > first->row + 1;
    return first + (first->text[strlen(first->text) - 1] == ':' ||
                    (set_apart && !name_clean(first->text, name, &unfit)));
}

static bool add_name(Roster *roster, Lookup *seen, Field *cell, Pool *pool, Problem *problem) {
    char name[NAME_SIZE];
    if (!name_clean(cell->text, name, problem))
        return problem_set(problem, "row %u, '%.60s': %s", cell->row + 1, cell->text,
                           problem->text);
    char *key = name_key(name);
    const Field *twin = lookup_get(seen, key);
    if (!twin)
        lookup_add(seen, pool_text(pool, key), cell);
    free(key);
    if (twin)
        return problem_set(problem, "row %u: '%s' is the same name as '%s' in row %u",
                           cell->row + 1, name, twin->text, twin->row + 1);
    if (roster->count == MAX_ENTRANTS)
        return problem_set(problem, "a roster has at most %d names", MAX_ENTRANTS);
    roster->names[roster->count++] = pool_text(pool, name);
    return true;
}

static bool take_names(Sheet *sheet, const Field *first, const Field *heading, Roster *roster,
                       Problem *problem) {
    Lookup seen = {0};
    bool good = true;
    roster->names = POOL_ARRAY(sheet->pool, MAX_ENTRANTS, const char *);
    for (Field *cell = sheet->cells + (first - sheet->cells);
         good && cell < sheet->cells + sheet->count; cell++) {
        bool is_name = !heading || (cell->row > heading->row && cell->column == heading->column &&
                                    strcmp(cell->text, heading->text) != 0);
        if (is_name && strncmp(cell->text, "# ", 2) != 0)
            good = add_name(roster, &seen, cell, sheet->pool, problem);
    }
    lookup_free(&seen);
    return good && (roster->count > 0 || problem_set(problem, "it has no names"));
}

static bool read_names(Sheet *sheet, const char *column, Roster *roster, Problem *problem) {
    if (sheet->unclosed)
        return problem_set(problem, "row %u: a quotation mark is never closed", sheet->row + 1);
    if (sheet->count == 0)
        return problem_set(problem, "it has no names");
    const Field *heading = find_heading(sheet, column);
    if (!heading && column)
        return problem_set(problem, "it has no column headed '%.40s'", column);
    for (size_t i = 1; !heading && i < sheet->count; i++)
        if (sheet->cells[i].row == sheet->cells[i - 1].row)
            return problem_set(problem,
                               "row %u has several columns, and none is headed 'name'. Add "
                               "that heading, or give yours as roster-column under [event]; "
                               "or put quotes around a name with a comma",
                               sheet->cells[i].row + 1);
    if (heading && !column && !check_rivals(sheet, heading, problem))
        return false;

    const Field *first = heading ? heading : skip_title(sheet);
    Buffer note = {0};
    if (heading)
        buffer_printf(&note, "the column '%.40s', below row %u", heading->text, heading->row + 1);
    else
        buffer_printf(&note, "one name a line%s", first == sheet->cells ? "" : ", below a title");
    char *plain = pool_copy(sheet->pool, buffer_text(&note), note.length + 1);
    text_make_plain(plain);
    roster->note = plain;
    buffer_free(&note);
    return take_names(sheet, first, heading, roster, problem);
}

bool roster_parse(const char *text, const char *column, Pool *pool, Roster *roster,
                  Problem *problem) {
    *roster = (Roster){0};
    Sheet sheet = best_sheet(text, column, pool);
    bool good = read_names(&sheet, column, roster, problem);
    free(sheet.cells);
    return good;
}
