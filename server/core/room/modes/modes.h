/* The table of each mode's presenter. */
#pragma once

#include "server/core/room/presenter.h"

extern const Presenter *const PRESENTERS[MODE_COUNT];
