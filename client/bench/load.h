/* Many real clients in one loop, racing on a server and timing its answers. */
#pragma once

#include "client/bench/load_plan.h"

/* The report must be zeroed. Fails if the clients cannot all take their places; what goes wrong
 * after that is in the report. An interrupt ends it early. */
bool load_run(const LoadPlan *plan, LoadReport *report, Problem *problem);
