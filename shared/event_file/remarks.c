#include "event_file/remarks.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/plain_text.h"

void remarks_add(Remarks *remarks, RemarkKind kind, const char *format, ...) {
    char line[640];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_plain(line);
    remarks->bad_rows += kind == REMARK_BAD_ROW;
    if (remarks->count < MAX_REMARKS)
        remarks->lines[remarks->count++] = pool_text(remarks->pool, line);
}
