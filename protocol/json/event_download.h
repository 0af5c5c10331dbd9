/* Fetching all of an event from a server, answer by answer, and the files that are made of it. */
#pragma once

#include "base/pool.h"
#include "protocol/codec.h"
#include "protocol/json/columns.h"

/* Set the first two members, and leave the rest zero. Pair with event_download_free. */
typedef struct {
    Message request; /* get_event at first, and then the next to send */
    bool with_log;

    MessageType awaited; /* the answer to the next request */
    bool is_complete;
    Message pages[MAX_ENTRANTS / STANDINGS_PER_PAGE + 1];
    size_t page_count;
    Buffer log; /* the caller sets its bound */
} EventDownload;

/* Takes over the answer to `request`. */
bool event_download_take(EventDownload *download, Message *answer, Problem *problem);
void event_download_free(EventDownload *download);

/* The functions below need a complete download. */

static inline const EventPage *event_download_page(const EventDownload *download) {
    return &download->pages[download->page_count - 1].event;
}

/* A row for each entrant. The caller owns the list. */
json_t *event_download_standings(const EventDownload *download);

/* Returns the columns for those rows, and adds members to the rows for each maze or heat. */
const Column *event_download_columns(const EventDownload *download, json_t *rows, Pool *pool);

/* Appends the file. It needs the log. */
bool event_download_write_bundle(const EventDownload *download, Buffer *file, Problem *problem);
