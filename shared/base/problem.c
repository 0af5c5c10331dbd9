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

bool check_range(const char *what, uint32_t value, uint32_t low, uint32_t high, Problem *problem) {
    return (value >= low && value <= high) ||
           problem_set(problem, "%s must be from %u to %u, not %u", what, low, high, value);
}
