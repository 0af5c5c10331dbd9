/* Co-op on the wire: the explorer gets scenes, the navigator the chart, and both the journey. */
#pragma once

#include "server/core/room/presenter.h"

extern const Presenter COOP_PRESENTER;

Handler handle_lever, handle_flare, handle_act;
