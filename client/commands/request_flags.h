/* What the commands that read a server's records share: whom to ask, about which board, and which
 * page. */
#pragma once

#include "client/commands/command.h"
#include "client/io/request.h"

extern const OptionGroup BOARD_FLAGS, PAGE_FLAGS, SENDER_FLAGS;

/* The first operand, which may be `local`. */
bool flags_read_request_server(const Arguments *arguments, Request *request, Problem *problem);

/* --name, or else the name that this user plays under; empty if there is none. */
bool flags_read_own_name(const Arguments *arguments, char name[NAME_SIZE], Problem *problem);

/* --token-file and --name. The inquiry then points to `name`. */
bool flags_read_sender(const Arguments *arguments, char name[NAME_SIZE], Request *request,
                       Problem *problem);

bool flags_read_span(const char *text, uint32_t *seconds, Problem *problem);

/* A reason or an announcement, which may be NULL. */
bool flags_check_text(const char *text, Problem *problem);

/* Checked as the server will check it. The options point into `board` and the arguments. */
bool flags_read_board(const Arguments *arguments, Leaderboard *board, BoardOptions *options,
                      Problem *problem);

typedef struct {
    uint32_t offset;
    uint32_t limit;
    bool all;
} Paging;

bool flags_read_paging(const Arguments *arguments, Paging *paging, Problem *problem);

/* Moves past a page that came. Returns whether to ask for the next. */
bool paging_continues(const Paging *paging, uint32_t *offset, uint32_t count, uint32_t total);

/* "Page 1 of 3...", if there is more than one. */
void paging_print_footer(const Paging *paging, uint32_t total);
