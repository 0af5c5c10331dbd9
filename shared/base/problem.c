#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/plain_text.h"

bool problem_set(Problem *problem, const char *format, ...) {
    Problem draft; /* The arguments may include the sentence being replaced. */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft.text, sizeof draft.text, format, arguments);
    va_end(arguments);
    text_make_plain(draft.text);
    *problem = draft;
    return false;
}
