#include "event_file/remarks.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/plain_text.h"

void remarks_add(Remarks *remarks, const char *format, ...) {
    char line[640];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_plain(line);
    if (remarks->count < MAX_REMARKS)
        remarks->lines[remarks->count++] = pool_text(remarks->pool, line);
}
