/* Rows for a person, a program or a spreadsheet. The rows are JSON objects, and the columns say
 * which of their members the other two formats show. */
#pragma once

#include "cli/options.h"
#include "game/leaderboard.h"
#include "protocol/json/columns.h"
#include "protocol/messages.h"

typedef enum { FORMAT_TABLE, FORMAT_JSON, FORMAT_CSV, FORMAT_CSV_WITH_BOM } TableFormat;

static inline bool table_is_csv(TableFormat format) {
    return format == FORMAT_CSV || format == FORMAT_CSV_WITH_BOM;
}

extern const OptionGroup FORMAT_FLAGS;

bool table_read_format(const Arguments *arguments, TableFormat *format, Problem *problem);

/* In a table, a row whose `own` is true is marked. */
void table_print(const Column *columns, const json_t *rows, TableFormat format);

/* Prints the value indented, with a line break at the end. */
void json_print(const json_t *value);

/* Returns JSON null if the date is not set. */
json_t *json_date(Optional date);

/* Adds the members that say which board it is. */
void json_add_board(json_t *object, const BoardOptions *board);

json_t *json_average_runs(const AverageRun *runs, uint32_t count);
