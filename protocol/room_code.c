#include "protocol/room_code.h"

#include <ctype.h>
#include <string.h>

/* No 0, O or Q; no 1, I or L; and one of each of 2/Z, 5/S, 6/G, 8/B and U/V. */
static const char ALPHABET[] = "23456789ACDEFHJKMNPRTVWXY";

RoomCode room_code_draw(Random *random) {
    RoomCode code = {0};
    for (size_t i = 0; i < ROOM_CODE_LENGTH; i++)
        code.text[i] = ALPHABET[random_below(random, sizeof ALPHABET - 1)];
    return code;
}

bool room_code_parse(const char *text, RoomCode *code, Problem *problem) {
    *code = (RoomCode){0};
    size_t length = 0;
    bool valid = true;
    for (const char *at = text; *at && valid; at++) {
        if (*at == ' ' || *at == '-')
            continue;
        valid = length < ROOM_CODE_LENGTH && isalnum((unsigned char)*at);
        if (valid)
            code->text[length++] = (char)toupper((unsigned char)*at);
    }
    if (!valid || length != ROOM_CODE_LENGTH)
        return problem_set(problem, "'%.20s' is not a room code: one has six letters and digits",
                           text);
    return true;
}
