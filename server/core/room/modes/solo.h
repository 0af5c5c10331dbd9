/* A time trial on the wire: a race, with `split` on the way and `review` at the end. */
#pragma once

#include "server/core/room/presenter.h"

extern const Presenter SOLO_PRESENTER;
