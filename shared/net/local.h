/* What `mazerace play` and the server that it starts agree on. */
#pragma once

/* In the data directory. Each game holds a shared lock on it. */
#define PLAYERS_LOCK "players.lock"

/* The first line of a server's output, before its address. A child that finds the data directory in
 * use prints the second kind, with the address of the server that has it, and exits. */
#define LISTENING_ON "listening on "
#define ALREADY_SERVED_ON "already served on "

/* The last line of a child that outlives the game that started it. */
#define SERVING_OTHERS "serving other games\n"
