#include "protocol/delta.h"

#include <string.h>

#include "base/memory.h"
#include "protocol/prescan.h"

static const MessageType TYPES[DELTA_TYPES] = {MSG_ROOM, MSG_STANDINGS};

/* Returns DELTA_TYPES for a message that is always sent whole. */
static size_t type_index(const uint8_t *message, size_t length) {
    size_t index = 0;
    while (index < DELTA_TYPES && !message_is_of_type(message, length, TYPES[index]))
        index++;
    return index;
}

static void share(SharedMessage **place, SharedMessage *message) {
    if (message)
        message->users++;
    if (*place && --(*place)->users == 0)
        free(*place);
    *place = message;
}

/* A shorter copy would save less than its piece costs. A search tries only so many places. */
enum { SHORTEST_COPY = 12, MOST_TRIES = 256, HASH_BITS = 10 };

/* Chains together the places in a message that begin alike. A link is a place plus one. */
typedef struct {
    const SharedMessage *message;
    uint32_t first[1 << HASH_BITS];
    uint32_t *next;
} Index;

static uint32_t hash_at(const uint8_t *bytes) {
    uint64_t start;
    memcpy(&start, bytes, sizeof start);
    return (uint32_t)(start * 0x9E3779B97F4A7C15U >> (64 - HASH_BITS));
}

static void index_init(Index *index, const SharedMessage *message) {
    *index = (Index){message, .next = mem_array(message->length, sizeof(uint32_t))};
    for (uint32_t end = message->length; end >= SHORTEST_COPY; end--) {
        uint32_t at = end - SHORTEST_COPY, *first = &index->first[hash_at(message->bytes + at)];
        index->next[at] = *first;
        *first = at + 1;
    }
}

static DeltaPiece longest_copy(const Index *index, const uint8_t *wanted, uint32_t length) {
    DeltaPiece best = {0};
    uint32_t link = length < SHORTEST_COPY ? 0 : index->first[hash_at(wanted)];
    for (int tries = 0; link && tries < MOST_TRIES; tries++, link = index->next[link - 1]) {
        const uint8_t *old = index->message->bytes + link - 1;
        uint32_t most = min_u32(length, index->message->length - (link - 1)), count = 0;
        if (most <= best.count || old[best.count] != wanted[best.count])
            continue;
        while (count < most && old[count] == wanted[count])
            count++;
        if (count > best.count)
            best = (DeltaPiece){link - 1, count};
    }
    return best;
}

/* Leaves `out` empty unless the delta is the shorter. */
static void encode_delta(MessageType type, const SharedMessage *from, const SharedMessage *to,
                         Buffer *out) {
    Index index;
    index_init(&index, from);
    DeltaPiece *pieces = mem_array(to->length / SHORTEST_COPY + 1, sizeof(DeltaPiece));
    uint32_t count = 0;
    for (uint32_t at = 0; at < to->length;) {
        DeltaPiece copy = longest_copy(&index, to->bytes + at, to->length - at);
        if (copy.count >= SHORTEST_COPY) {
            pieces[count++] = copy;
            at += copy.count;
            continue;
        }
        if (count == 0)
            pieces[count++] = (DeltaPiece){0};
        if (pieces[count - 1].bytes_count++ == 0)
            pieces[count - 1].bytes = to->bytes + at;
        at++;
    }
    if (count <= DELTA_MAX_PIECES)
        message_encode(&(Message){MSG_DELTA, .delta = {MESSAGE_SCHEMAS[type].name, pieces, count}},
                       out);
    if (out->length >= to->length)
        out->length = 0;
    free(pieces);
    free(index.next);
}

Blob delta_shorten(DeltaWriter *writer, DeltaCache *cache, Blob message) {
    size_t index = type_index(message.bytes, message.length);
    if (index == DELTA_TYPES)
        return message;
    SharedMessage *from = writer->last[index], *to = cache->to.last[index];
    bool is_new =
        !to || to->length != message.length || memcmp(to->bytes, message.bytes, to->length) != 0;
    if (is_new) {
        to = mem_checked(malloc(sizeof *to + message.length));
        *to = (SharedMessage){.length = (uint32_t)message.length};
        memcpy(to->bytes, message.bytes, message.length);
        share(&cache->to.last[index], to);
    }
    Buffer *delta = &cache->deltas[index];
    if (is_new || from != cache->from.last[index]) {
        share(&cache->from.last[index], from);
        delta->length = 0;
        if (from)
            encode_delta(TYPES[index], from, to, delta);
    }
    share(&writer->last[index], to);
    return delta->length > 0 ? (Blob){delta->bytes, delta->length} : message;
}

void delta_writer_free(DeltaWriter *writer) {
    for (size_t i = 0; i < DELTA_TYPES; i++)
        share(&writer->last[i], NULL);
}

void delta_cache_free(DeltaCache *cache) {
    delta_writer_free(&cache->from);
    delta_writer_free(&cache->to);
    for (size_t i = 0; i < DELTA_TYPES; i++)
        buffer_free(&cache->deltas[i]);
}

/* Returns whether the pieces make one whole message. */
static bool build(const Delta *delta, const Buffer *old, Buffer *out) {
    for (uint32_t i = 0; i < delta->pieces_count; i++) {
        const DeltaPiece *piece = &delta->pieces[i];
        if (old->length == 0 || piece->from + piece->count > old->length ||
            out->length > REPLY_MAX_BYTES)
            return false;
        buffer_append(out, old->bytes + piece->from, piece->count);
        buffer_append(out, piece->bytes, piece->bytes_count);
    }
    size_t size;
    return prescan(out->bytes, out->length, REPLY_MAX_BYTES, &size) == SCAN_COMPLETE &&
           size == out->length;
}

static DecodeStatus expand(DeltaReader *reader, Message *message, Problem *problem) {
    size_t index = 0;
    while (index < DELTA_TYPES &&
           strcmp(message->delta.type, MESSAGE_SCHEMAS[TYPES[index]].name) != 0)
        index++;
    Buffer built = {0};
    bool fits = index < DELTA_TYPES && build(&message->delta, &reader->last[index], &built) &&
                type_index(built.bytes, built.length) == index;
    message_free(message);
    if (!fits) {
        buffer_free(&built);
        problem_set(problem, "a delta does not fit the message before it");
        return DECODE_BAD_FIELD;
    }
    buffer_free(&reader->last[index]);
    reader->last[index] = built;
    return message_decode(built.bytes, built.length, TO_CLIENT, message, problem);
}

DecodeStatus delta_decode(DeltaReader *reader, const uint8_t *bytes, size_t length,
                          Message *message, Problem *problem) {
    DecodeStatus status = message_decode(bytes, length, TO_CLIENT, message, problem);
    if (status == DECODED && message->type == MSG_DELTA)
        return expand(reader, message, problem);
    if (status == DECODED && delta_applies_to(message->type)) {
        Buffer *last = &reader->last[message->type == MSG_ROOM ? DELTA_ROOM : DELTA_STANDINGS];
        last->length = 0;
        buffer_append(last, bytes, length);
    }
    return status;
}

void delta_reader_reset(DeltaReader *reader) {
    for (size_t i = 0; i < DELTA_TYPES; i++)
        buffer_free(&reader->last[i]);
}
