/* The wait for a rated race. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen QUEUE_SCREEN;
