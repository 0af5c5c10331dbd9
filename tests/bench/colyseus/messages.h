/* Colyseus's envelope, and the messages of race_room.js inside it. */
#pragma once

#include "maze/maze.h"
#include "websocket.h"

typedef enum {
    NEWS_NOTHING,  /* a patch, which the load has no use for */
    NEWS_ADMITTED, /* answer with messages_confirm_join */
    NEWS_SEATED,   /* the whole state, which follows that */
    NEWS_GO,
    NEWS_ACK,
    NEWS_REFUSAL,
    NEWS_TROUBLE,
} NewsKind;

typedef struct {
    NewsKind kind;
    uint32_t seq;    /* of an ack or a refusal */
    Cell cell;       /* of an ack */
    Maze maze;       /* of a go; the caller frees it */
    char reason[96]; /* of a refusal or trouble */
} News;

News messages_read(const uint8_t *bytes, size_t length);

void messages_confirm_join(WebSocket *socket);
void messages_send_start(WebSocket *socket);
void messages_send_move(WebSocket *socket, uint32_t seq, Direction direction, uint32_t stamp);
