#include "cli/spelling.h"

#include <ctype.h>
#include <string.h>

size_t spelling_distance(const char *a, const char *b) {
    enum { LONGEST = 63 };
    size_t row[LONGEST + 1], length = strnlen(b, LONGEST);
    for (size_t j = 0; j < COUNT_OF(row); j++)
        row[j] = j;
    for (size_t i = 0; i < LONGEST && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < length; j++) {
            size_t changed =
                diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]));
            diagonal = row[j + 1];
            row[j + 1] = earliest(changed, earliest(row[j], diagonal) + 1);
        }
    }
    return row[length];
}
