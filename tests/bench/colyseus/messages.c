#include "messages.h"

#include <msgpack.h>
#include <stdio.h>

/* A message's first byte. In CODE_ROOM_DATA the second is its type, and MessagePack follows. */
enum { CODE_JOIN_ROOM = 10, CODE_ERROR = 11, CODE_ROOM_DATA = 13, CODE_ROOM_STATE = 14 };
enum { TYPE_START = 1, TYPE_MOVE, TYPE_GO, TYPE_ACK, TYPE_REFUSAL };

enum { LONGEST_SIDE = 256 };

static const News MALFORMED = {NEWS_TROUBLE, .reason = "the server sent a malformed message"};

static bool read_number(const msgpack_object *field, uint32_t *number) {
    if (field->type != MSGPACK_OBJECT_POSITIVE_INTEGER || field->via.u64 > UINT32_MAX)
        return false;
    *number = (uint32_t)field->via.u64;
    return true;
}

/* [side, start, exit, walls] */
static News read_go(const msgpack_object *fields) {
    uint32_t side, start, goal;
    if (!read_number(&fields[0], &side) || !read_number(&fields[1], &start) ||
        !read_number(&fields[2], &goal) || fields[3].type != MSGPACK_OBJECT_BIN)
        return MALFORMED;
    msgpack_object_bin walls = fields[3].via.bin;
    if (side > LONGEST_SIDE || walls.size != side * side || max_u32(start, goal) >= walls.size)
        return MALFORMED;

    News news = {NEWS_GO};
    maze_init(&news.maze, side, side);
    news.maze.start = start;
    news.maze.exit = goal;
    for (Cell cell = 0; cell < walls.size; cell++)
        maze_learn(&news.maze, cell, (uint8_t)walls.ptr[cell]);
    return news;
}

/* [seq, cell] */
static News read_ack(const msgpack_object *fields) {
    News news = {NEWS_ACK};
    return read_number(&fields[0], &news.seq) && read_number(&fields[1], &news.cell) ? news
                                                                                     : MALFORMED;
}

/* [seq, verdict] */
static News read_refusal(const msgpack_object *fields) {
    News news = {NEWS_REFUSAL};
    if (!read_number(&fields[0], &news.seq) || fields[1].type != MSGPACK_OBJECT_STR)
        return MALFORMED;
    snprintf(news.reason, sizeof news.reason, "a step was refused: %.*s",
             (int)fields[1].via.str.size, fields[1].via.str.ptr);
    return news;
}

static News read_room_data(uint8_t type, const uint8_t *bytes, size_t length) {
    News news = MALFORMED;
    msgpack_unpacked payload;
    msgpack_unpacked_init(&payload);
    if (msgpack_unpack_next(&payload, (const char *)bytes, length, NULL) ==
            MSGPACK_UNPACK_SUCCESS &&
        payload.data.type == MSGPACK_OBJECT_ARRAY) {
        msgpack_object_array fields = payload.data.via.array;
        if (type == TYPE_ACK && fields.size == 2)
            news = read_ack(fields.ptr);
        else if (type == TYPE_REFUSAL && fields.size == 2)
            news = read_refusal(fields.ptr);
        else if (type == TYPE_GO && fields.size == 4)
            news = read_go(fields.ptr);
    }
    msgpack_unpacked_destroy(&payload);
    return news;
}

News messages_read(const uint8_t *bytes, size_t length) {
    if (length == 0)
        return MALFORMED;
    switch (bytes[0]) {
    case CODE_JOIN_ROOM:
        return (News){NEWS_ADMITTED};
    case CODE_ROOM_STATE:
        return (News){NEWS_SEATED};
    case CODE_ROOM_DATA:
        return length > 2 ? read_room_data(bytes[1], bytes + 2, length - 2) : MALFORMED;
    case CODE_ERROR:
        return (News){NEWS_TROUBLE, .reason = "the room turned a racer away"};
    default:
        return (News){NEWS_NOTHING};
    }
}

void messages_confirm_join(WebSocket *socket) {
    websocket_send(socket, (uint8_t[]){CODE_JOIN_ROOM}, 1);
}

void messages_send_start(WebSocket *socket) {
    websocket_send(socket, (uint8_t[]){CODE_ROOM_DATA, TYPE_START}, 2);
}

static int append(void *buffer, const char *bytes, size_t length) {
    buffer_append(buffer, bytes, length);
    return 0;
}

void messages_send_move(WebSocket *socket, uint32_t seq, Direction direction, uint32_t stamp) {
    Buffer message = {0};
    buffer_append(&message, (uint8_t[]){CODE_ROOM_DATA, TYPE_MOVE}, 2);
    msgpack_packer packer;
    msgpack_packer_init(&packer, &message, append);
    msgpack_pack_array(&packer, 3);
    msgpack_pack_uint32(&packer, seq);
    msgpack_pack_uint32(&packer, direction);
    msgpack_pack_uint32(&packer, stamp);
    websocket_send(socket, message.bytes, message.length);
    buffer_free(&message);
}
