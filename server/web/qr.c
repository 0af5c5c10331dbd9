#include <qrencode.h>

#include "base/memory.h"
#include "server/web/web.h"

uint32_t web_draw_qr(const char *text, Buffer *modules) {
    QRcode *code = mem_checked(QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L));
    uint32_t side = (uint32_t)code->width;
    for (uint32_t i = 0; i < side * side; i++)
        buffer_append(modules, &(uint8_t){code->data[i] & 1}, 1);
    QRcode_free(code);
    return side;
}
