/* The link by which a friend joins the room in a browser, and its QR code. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen INVITE_SCREEN;

/* Returns NULL unless the server has given a link to our room. */
const char *invite_url(const Ui *ui);
