/* The data directory, which one server holds at a time. Its lock file says where that one listens.
 */
#pragma once

#include "files/files.h"
#include "net/address.h"

typedef enum { DIRECTORY_HELD, DIRECTORY_IN_USE, DIRECTORY_FAILED } DirectoryStatus;

typedef struct {
    const char *path;
    int lock;            /* -1 unless it is held */
    AddressText address; /* of the server that has it in use; empty while that one starts */
} DataDirectory;

/* Makes the directory if it is missing. Sets the problem for any status but held. */
DirectoryStatus data_directory_hold(DataDirectory *directory, const char *path, Problem *problem);

/* Reads admin.token, drawing one first if there is none. */
bool data_directory_admin_token(const DataDirectory *directory, char *token, size_t size,
                                Problem *problem);

void data_directory_publish(const DataDirectory *directory, const Address *address);

/* Harmless on one that is not held. */
void data_directory_release(DataDirectory *directory);
