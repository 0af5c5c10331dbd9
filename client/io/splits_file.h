/* Exports a player's splits for LiveSplit, under $XDG_DATA_HOME/mazerace/splits. */
#pragma once

#include "client/core/trial_run.h"
#include "files/files.h"

bool splits_file_write(const Targets *targets, Path *path, Problem *problem);
