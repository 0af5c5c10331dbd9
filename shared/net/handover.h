/* Handing an open socket to another process, over a pair of Unix datagram sockets. */
#pragma once

#include "base/common.h"

/* A client in a kiosk inherits such a channel here. It is its only way to a server. */
enum { KIOSK_CHANNEL_FD = 3 };

/* Makes a connected pair of SOCK_STREAM or SOCK_DGRAM, which no program that is run inherits. */
bool socket_pair(int type, int pair[2]);

/* Sends one message, and a copy of `socket` unless that is -1. */
bool handover_send(int channel, const void *message, size_t size, int socket);

/* Never waits. Returns false unless a message of just this size had come. `*socket` is then the
 * caller's to close, or -1 if the message had none. */
bool handover_receive(int channel, void *message, size_t size, int *socket);

/* Connects to whoever reads the channel. Returns the socket, or -1 with errno set. */
int handover_connect(int channel);
