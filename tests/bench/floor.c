/* The least that a libuv server can do for a move: one read and one write. It judges nothing and
 * tells nobody else. It plays along with `mazerace bench` up to go, so that both get the same load.
 */
#include <string.h>

#include "base/memory.h"
#include "net/loop.h"
#include "protocol/codec.h"
#include "protocol/reader.h"

enum { SIDE = 64, MOST_RACERS = 19000, ARRAY_LENGTH_BITS = 0x0F, ARRAY_16 = 0xDC, UINT_8 = 0xCC };

typedef struct Guest {
    uv_tcp_t tcp;
    Reader reader;
    uint32_t steps;
    struct Guest *next_waiting;
} Guest;

static Guest *waiting;
static uint32_t step_ms;
static Buffer output;

/* The maze is one corridor that winds from row to row, so a count of steps gives the position. */
static Cell cell_after(uint32_t steps) {
    uint32_t row = steps / SIDE, along = steps % SIDE;
    return row * SIDE + (row % 2 ? SIDE - 1 - along : along);
}

static void flush(Guest *guest) {
    uv_buf_t bytes = uv_buf_init((char *)output.bytes, (unsigned)output.length);
    if (output.length > 0)
        uv_try_write((uv_stream_t *)&guest->tcp, &bytes, 1);
    output.length = 0;
}

static void add_room(Phase phase) {
    message_encode(&(Message){MSG_ROOM, .room = {"FFFFFF", phase, .round = 1}}, &output);
}

static void start_everyone(void) {
    Maze maze;
    maze_init(&maze, SIDE, SIDE);
    for (uint32_t steps = 0; steps + 1 < SIDE * SIDE; steps++) {
        Direction way = (steps + 1) % SIDE == 0 ? SOUTH : steps / SIDE % 2 ? WEST : EAST;
        maze_open(&maze, cell_after(steps), way);
    }
    Go go = {
        .round = 1,
        .rules = {.step_ms = step_ms, .time_limit_ms = MAX_TIME_LIMIT_S * 1000},
        .width = SIDE,
        .height = SIDE,
        .exit = cell_after(SIDE * SIDE - 1),
        .walls = maze.walls,
        .walls_count = SIDE * SIDE,
        .par_ms = some(0),
        .racers = &(Badge){1, "Bot", "B"},
        .racers_count = 1,
        .standings = &(Standing){0},
        .standings_count = 1,
        .you = some(0),
        .cell = some(0),
    };
    for (; waiting; waiting = waiting->next_waiting) {
        add_room(PHASE_RACING);
        message_encode(&(Message){MSG_GO, .go = go}, &output);
        flush(waiting);
    }
    maze_free(&maze);
}

static void play_along(Guest *guest, const Message *message) {
    if (message->type == MSG_HELLO) {
        message_encode(&(Message){MSG_WELCOME, .welcome = {1, 1, "Bot", "none"}}, &output);
    } else if (message->type == MSG_PING) {
        message_encode(&(Message){MSG_PONG, .ping = message->ping}, &output);
    } else if (message->type == MSG_CREATE || message->type == MSG_JOIN) {
        step_ms = message->type == MSG_CREATE ? message->settings.step_ms.value : step_ms;
        guest->next_waiting = waiting;
        waiting = guest;
        add_room(PHASE_LOBBY);
    } else if (message->type == MSG_START && waiting) {
        flush(guest);
        start_everyone();
    }
}

static const char MOVE_HEAD[] = "\x94\xA4move\x01";

static void acknowledge(Guest *guest, const uint8_t *seq) {
    const uint8_t *steps = seq + (*seq < UINT_8 ? 1 : *seq == UINT_8 ? 2 : 3);
    guest->steps += *steps == ARRAY_16 ? steps[2] : *steps & ARRAY_LENGTH_BITS;
    Cell cell = cell_after(guest->steps);
    uint8_t ack[] = "\x96\xA5state\x01\xCD..\xCD..\x90\x90";
    ack[9] = (uint8_t)(guest->steps >> 8);
    ack[10] = (uint8_t)guest->steps;
    ack[12] = (uint8_t)(cell >> 8);
    ack[13] = (uint8_t)cell;
    buffer_append(&output, ack, sizeof ack - 1);
}

static bool on_message(void *guest, const uint8_t *bytes, size_t size) {
    Message message;
    if (size > sizeof MOVE_HEAD && memcmp(bytes, MOVE_HEAD, sizeof MOVE_HEAD - 1) == 0) {
        acknowledge(guest, bytes + sizeof MOVE_HEAD - 1);
    } else if (message_decode(bytes, size, TO_SERVER, &message, &(Problem){""}) == DECODED) {
        play_along(guest, &message);
        message_free(&message);
    }
    return true;
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)handle;
    (void)suggested;
    static char bytes[REQUEST_MAX_BYTES];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    Guest *guest = (Guest *)stream;
    if (length < 0) {
        uv_close((uv_handle_t *)stream, NULL);
        return;
    }
    reader_feed(&guest->reader, (const uint8_t *)buffer->base, (size_t)length, REQUEST_MAX_BYTES,
                on_message, guest);
    flush(guest);
}

static void on_connection(uv_stream_t *listener, int status) {
    Guest *guest = MEM_NEW(Guest);
    uv_tcp_init(listener->loop, &guest->tcp);
    if (status < 0 || uv_accept(listener, (uv_stream_t *)&guest->tcp) < 0)
        exit(EXIT_FAILURE);
    uv_tcp_nodelay(&guest->tcp, 1);
    uv_read_start((uv_stream_t *)&guest->tcp, lend_buffer, on_read);
}

int main(void) {
    uv_loop_t loop;
    uv_tcp_t listener;
    struct sockaddr_in address;
    int size = sizeof address;
    process_allow_descriptors(MOST_RACERS);
    loop_open(&loop);
    uv_tcp_init(&loop, &listener);
    uv_ip4_addr("127.0.0.1", 0, &address);
    if (uv_tcp_bind(&listener, (struct sockaddr *)&address, 0) < 0 ||
        uv_listen((uv_stream_t *)&listener, SOMAXCONN, on_connection) < 0)
        return EXIT_FAILURE;
    uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &size);
    printf("listening on 127.0.0.1:%u\n", ntohs(address.sin_port));
    fflush(stdout);
    return uv_run(&loop, UV_RUN_DEFAULT);
}
