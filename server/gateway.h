/* Starts the ssh gateway, starts it again if it ends, and gives its visitors' connections to the
 * pump. The server keeps the listening socket, so nobody is refused in between. */
#pragma once

#include "server/io/listener.h"
#include "server/io/pump.h"
#include "server/ssh/channel.h"

/* Set `settings`, and leave the rest zero. */
typedef struct {
    GatewaySettings settings;
    Listener listener;
    char fingerprint[80];

    Pump *pump; /* NULL until it has been started */
    int socket;
    int channel[2];  /* ours, and the gateway's */
    int lifeline[2]; /* Nothing is written. The gateway and its children see our end close. */
    uv_poll_t poll;
    uv_timer_t timer;
    uv_process_t *process; /* NULL while it does not run */
    bool is_stopping;
} Gateway;

/* Says why --ssh cannot work, if the gateway's program is missing. */
bool gateway_is_installed(Problem *problem);

/* Sets `listener`, whose address the settings may then need. */
bool gateway_listen(Gateway *gateway, uv_loop_t *loop, const Address *address, Problem *problem);

/* Waits until the gateway is ready, and sets `fingerprint`. */
bool gateway_start(Gateway *gateway, Pump *pump, Problem *problem);

/* Harmless on one that was never started. The loop ends once the gateway has. */
void gateway_stop(Gateway *gateway);
