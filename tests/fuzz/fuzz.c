#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/token.h"
#include "files/files.h"

void fuzz_fail(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: ERROR: %s\n", file, line, what);
    abort();
}

void require_plain(const char *text) {
    REQUIRE(text_is_plain(text, strlen(text)));
}

void require_sentence(const Problem *problem) {
    REQUIRE(problem->text[0] != '\0');
    require_plain(problem->text);
}

bool same_bytes(const Buffer *a, const Buffer *b) {
    return a->length == b->length && (a->length == 0 || !memcmp(a->bytes, b->bytes, a->length));
}

char *fuzz_string(const uint8_t *data, size_t size) {
    return mem_checked(strndup((const char *)data, size));
}

char *fuzz_text_file(const uint8_t *data, size_t size) {
    static FILE *scratch;
    scratch = scratch ? scratch : tmpfile();
    REQUIRE(scratch);
    int file = fileno(scratch);
    REQUIRE(pwrite(file, data, size, 0) == (ssize_t)size && ftruncate(file, (off_t)size) == 0 &&
            lseek(file, 0, SEEK_SET) == 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);

    Buffer text = {0};
    Problem problem = {0};
    char *copy = NULL;
    if (files_read_text(path, size, &text, &problem))
        copy = mem_string(buffer_text(&text));
    REQUIRE_OK(copy || strstr(problem.text, "not a text file"), &problem);
    REQUIRE(!copy || !strchr(copy, '\r'));
    buffer_free(&text);
    return copy;
}

void repair_maze_id(char *id) {
    char *dash = strrchr(id, '-');
    if (!dash || strlen(dash) != 3)
        return;
    *dash = '\0';
    Token check = token_from_text(id);
    *dash = '-';
    dash[1] = check.text[0];
    dash[2] = check.text[1];
}
