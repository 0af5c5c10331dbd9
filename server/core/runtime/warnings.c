#include "server/core/runtime/warnings.h"

const WarningText WARNING_TEXTS[WARNING_KINDS] = {
    [WARNING_DISK_FULL] = {"disk_full", "the data directory's disk is full"},
    [WARNING_STORE_FAILING] =
        {"store_failing",
         "the last save failed: the disk is full or failing, or the database is locked"},
    [WARNING_NO_DESCRIPTORS] = {"no_descriptors",
                                "no file descriptors are left, so only admins can connect"},
    [WARNING_SERVER_FULL] = {"server_full", "the server is full, so only admins can connect"},
    [WARNING_DATABASE_AWAY] = {"database_away",
                               "the database cannot be reached, so games wait to be saved"},
};

bool warnings_describe(const Warnings *warnings, Buffer *out) {
    size_t count = 0;
    for (Warning warning = 0; warning < WARNING_KINDS; warning++)
        if (warnings->applies[warning])
            buffer_printf(out, "%s%s", count++ ? "; " : "", WARNING_TEXTS[warning].sentence);
    return count > 0;
}
