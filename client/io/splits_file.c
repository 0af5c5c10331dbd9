#include "client/io/splits_file.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Each board has its own file, so that one export never overwrites another's. */
static Path splits_path(const char *directory, const BoardOptions *board) {
    char name[160];
    const char *subject = board->preset ? board->preset : board->id ? board->id : board->day;
    snprintf(name, sizeof name, "%.100s-pace%u-fog%u-lag%u.lss", subject ? subject : "splits",
             board->step_ms.value, board->fog.value, board->lag_allowance_ms.value);
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("-.", *at))
            *at = '_';
    return path_join(directory, name);
}

bool splits_file_write(const Targets *targets, Path *path, Problem *problem) {
    Path directory = path_in_data("splits");
    *path = splits_path(directory.text, &targets->board);
    Buffer file = {0};
    bool written = (targets_to_livesplit(targets, &file) ||
                    problem_set(problem, "there are no splits to export until you finish a run")) &&
                   files_make_directory(directory.text, problem) &&
                   files_write_private(path->text, buffer_text(&file), true, problem);
    buffer_free(&file);
    return written;
}
