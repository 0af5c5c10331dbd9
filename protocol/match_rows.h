/* An event's matches and their layout, as the wire has them. Clients only draw these. */
#pragma once

#include "protocol/bodies.h"

/* Fills in the page's `matches` and `sections`. */
void match_rows_add(EventPage *page, const Event *event, Pool *pool);
