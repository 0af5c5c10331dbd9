/* Asks what to report to the server's moderators, and why. */
#pragma once

#include "client/tui/screens/common/ui.h"

/* `run` is NULL where there is only a name to report. */
void reporting_begin(Ui *ui, const char *run, const char *name);
