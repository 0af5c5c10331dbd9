#include "server/ssh/to_server.h"

#include <string.h>

#include "base/text.h"
#include "net/handover.h"

static void send_message(GatewayNews kind, const char *text, const uint8_t *key_hash, int socket) {
    GatewayMessage message = {kind, .has_key = key_hash != NULL};
    text_copy(message.text, sizeof message.text, text);
    if (key_hash)
        memcpy(message.key_hash, key_hash, DIGEST_BYTES);
    handover_send(GATEWAY_CHANNEL_FD, &message, sizeof message, socket);
}

void server_tell(GatewayNews kind, const char *text) {
    send_message(kind, text, NULL, -1);
}

void server_hand_over(int socket, const char *address, const uint8_t *key_hash) {
    send_message(GATEWAY_CONNECTION, address, key_hash, socket);
}
