/* The options of the commands that ask a server something: which server, board and page. */
#pragma once

#include "client/commands/command.h"
#include "client/commands/table.h"
#include "client/io/request.h"

extern const OptionGroup BOARD_FLAGS, PAGE_FLAGS, SENDER_FLAGS;

/* Reads the server from the first operand, which may be `local`. */
bool flags_read_request_server(const Arguments *arguments, Request *request, Problem *problem);

/* Reads --name, or else the name that this user plays under. It is empty if there is none. */
bool flags_read_own_name(const Arguments *arguments, char name[NAME_SIZE], Problem *problem);

/* Reads --token-file and --name. The request then points to `name`. */
bool flags_read_sender(const Arguments *arguments, char name[NAME_SIZE], Request *request,
                       Problem *problem);

bool flags_read_span(const char *text, uint32_t *seconds, Problem *problem);

bool flags_read_run(const char *text, Token *run, Problem *problem);

/* Checks a reason or an announcement, which may be NULL. */
bool flags_check_text(const char *text, Problem *problem);

/* Checks the board as the server will. The options point into `board` and the arguments. */
bool flags_read_board(const Arguments *arguments, Leaderboard *board, BoardOptions *options,
                      Problem *problem);

typedef struct {
    uint32_t offset;
    uint32_t limit;
    bool all;
} Paging;

/* Rows that are gathered from one page or from all, and then printed. */
typedef struct {
    TableFormat format;
    Paging paging;
    Message message; /* It asks for the next page. */
    json_t *rows;
} PagedTable;

/* Reads the server, --name, the format and the page. */
bool flags_read_paged_table(const Arguments *arguments, Request *request, char name[NAME_SIZE],
                            PagedTable *table, Problem *problem);

/* Sends the table's message. The request's `on_answer` gets the table as its owner. */
CommandStatus paged_table_fetch(PagedTable *table, Request *request, Problem *problem);

/* Moves past a page that came. Returns whether to ask for the next. */
bool paging_continues(const Paging *paging, uint32_t *offset, uint32_t count, uint32_t total);

/* Prints "Page 1 of 3...", unless there is only one page. */
void paging_print_footer(const Paging *paging, uint32_t total);
