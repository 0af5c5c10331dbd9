/* A race on the wire: `go`, then `state`. */
#pragma once

#include "server/core/room/presenter.h"

extern const Presenter RACE_PRESENTER;
