/* One server at a time holds the data directory. Its lock file has that server's address. */
#pragma once

#include "files/files.h"
#include "net/address.h"

typedef enum { DIRECTORY_HELD, DIRECTORY_IN_USE, DIRECTORY_FAILED } DirectoryStatus;

typedef struct {
    const char *path;
    int lock;            /* -1 unless it is held */
    AddressText address; /* of the server that holds it; empty while that server starts */
} DataDirectory;

/* Makes the directory if it is missing. Sets the problem for any status but held. */
DirectoryStatus data_directory_hold(DataDirectory *directory, const char *path, Problem *problem);

/* Reads admin.token, drawing one first if there is none. */
bool data_directory_admin_token(const DataDirectory *directory, char *token, size_t size,
                                Problem *problem);

/* Whether its disk has next to no room left. It is false for a directory that is not held. */
bool data_directory_is_full(const DataDirectory *directory);

void data_directory_publish(const DataDirectory *directory, const Address *address);

/* Does nothing if the directory is not held. */
void data_directory_release(DataDirectory *directory);

/* The same for every process that holds this directory on this machine. */
Token data_directory_identity(const char *path);
