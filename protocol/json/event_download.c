#include "protocol/json/event_download.h"

#include <string.h>

#include "protocol/json/bundle.h"

static bool take_page(EventDownload *download, Message *answer, Problem *problem) {
    const EventPage *page = &answer->event;
    if (download->with_log && !page->secret)
        return problem_set(problem, "the event's record is published when it closes");
    uint32_t rows = (uint32_t)download->page_count * STANDINGS_PER_PAGE + page->standings_count;
    bool has_all = page->standings_count == 0 || rows >= page->summary.entrants;
    if (!has_all && page->standings_count < STANDINGS_PER_PAGE)
        return problem_set(problem, "the server left rows out of the standings");
    message_keep(&download->pages[download->page_count++], answer);
    download->is_complete = has_all && !download->with_log;
    download->request.type = has_all ? MSG_GET_EVENT_LOG : MSG_GET_EVENT;
    download->request.event_request.offset = some(has_all ? 0 : rows);
    download->awaited = has_all ? MSG_EVENT_LOG : MSG_EVENT;
    return true;
}

bool event_download_take(EventDownload *download, Message *answer, Problem *problem) {
    if (answer->type == MSG_EVENT)
        return take_page(download, answer, problem);
    const EventLog *piece = &answer->event_log;
    buffer_append(&download->log, piece->bytes, piece->bytes_count);
    download->is_complete = !piece->offset.set;
    download->request.event_request.offset = piece->offset;
    download->request.event_request.skip = some(piece->skip);
    return download->is_complete || piece->bytes_count == EVENT_LOG_PIECE_BYTES ||
           problem_set(problem, "the server's log of the event is broken");
}

void event_download_free(EventDownload *download) {
    while (download->page_count > 0)
        message_free(&download->pages[--download->page_count]);
    buffer_free(&download->log);
}

static json_t *describe_row(const StandingRow *row, const EventPage *page) {
    bool own = page->own_count > 0 && strcmp(page->own->name, row->name) == 0;
    row = own ? page->own : row;
    json_t *object = record_to_json(STANDING_SCHEMA.body, row);
    json_object_update_new(object, json_pack("{so so so sb}", "place", json_optional(row->place),
                                             "total_ms", json_optional(row->total_ms), "total",
                                             json_duration(row->total_ms), "own", own));
    return object;
}

json_t *event_download_standings(const EventDownload *download) {
    json_t *rows = json_array();
    for (size_t i = 0; i < download->page_count; i++) {
        const EventPage *page = &download->pages[i].event;
        for (uint32_t row = 0; row < page->standings_count; row++)
            json_array_append_new(rows, describe_row(&page->standings[row], page));
    }
    return rows;
}

/* Returns where the next column goes. */
static Column *add_stage_columns(Column *columns, const EventPage *page, json_t *rows, Pool *pool) {
    bool has_heats = stage_kind(page->plan.format) == STAGE_HEAT;
    for (uint32_t stage = 0; stage < (has_heats ? page->heats_count : page->plan.mazes); stage++) {
        char text[3][24];
        snprintf(text[0], sizeof text[0], "%s_%u", has_heats ? "heat" : "maze", stage + 1);
        snprintf(text[1], sizeof text[1], "%s %u", has_heats ? "Heat" : "Maze", stage + 1);
        snprintf(text[2], sizeof text[2], "%s_%u_ms", has_heats ? "heat" : "maze", stage + 1);
        *columns++ = (Column){pool_text(pool, text[0]), pool_text(pool, text[1]), true};
        *columns++ = (Column){pool_text(pool, text[2])};
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_t *row = json_array_get(rows, i);
            json_t *time =
                json_object_get(json_array_get(json_object_get(row, "stages"), stage), "time_ms");
            if (!time)
                continue;
            json_object_set_new(row, text[0],
                                json_duration(some((uint32_t)json_integer_value(time))));
            json_object_set(row, text[2], time);
        }
    }
    return columns;
}

const Column *event_download_columns(const EventDownload *download, json_t *rows, Pool *pool) {
    const EventPage *page = event_download_page(download);
    StageKind kind = stage_kind(page->plan.format);
    const Column fixed[] = {
        {"place", "#", true},
        {"name", "Name"},
        {"points", kind == STAGE_MATCH ? "Wins" : "Points", true},
        {"total", "Total", true},
        {"total_ms"},
        {"finishes"},
        {"attempts", kind == STAGE_MAZE ? "Attempts" : "Races", true},
        {"note", "Note"},
    };
    Column *columns = POOL_ARRAY(pool, COUNT_OF(fixed) + 2 * MAX_STAGES + 3, Column);
    memcpy(columns, fixed, sizeof fixed);
    Column *next = columns + COUNT_OF(fixed);
    if (page->standings_count > 0 && page->standings->buchholz.set) {
        enum { AFTER_WINS = 3 };
        memcpy(columns + AFTER_WINS + 1, fixed + AFTER_WINS,
               sizeof fixed - AFTER_WINS * sizeof *fixed);
        columns[AFTER_WINS] = (Column){"buchholz", "Buchholz", true};
        next++;
    }
    *add_stage_columns(next, page, rows, pool) = (Column){"over_ssh", "Over ssh"};
    return columns;
}

bool event_download_write_bundle(const EventDownload *download, Buffer *file, Problem *problem) {
    json_t *bundle = bundle_begin(&download->pages[0].event);
    for (size_t i = 0; i < download->page_count; i++)
        bundle_add_standings(bundle, &download->pages[i].event);
    bool whole = bundle_add_log(bundle, &download->log, problem);
    if (whole) {
        json_write(bundle, JSON_INDENT(1), file);
        buffer_add_text(file, "\n");
    }
    json_decref(bundle);
    return whole;
}
