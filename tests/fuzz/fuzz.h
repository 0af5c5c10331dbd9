/* What every fuzz target uses. */
#pragma once

#include <string.h>

#include "base/buffer.h"
#include "base/problem.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

_Noreturn void fuzz_fail(const char *file, int line, const char *what);
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
#define REQUIRE_OK(succeeds, problem) \
    ((succeeds) ? (void)0 : fuzz_fail(__FILE__, __LINE__, (problem)->text))

/* A date in 2024. */
enum { FUZZ_DATE = 20000 * 24 * 3600 };

/* A refusal must say something, in text that is safe for a terminal. */
void require_sentence(const Problem *problem);
void require_plain(const char *text);

bool same_bytes(const Buffer *a, const Buffer *b);

/* The input up to its first zero, in memory of just that size. The caller frees it. */
char *fuzz_string(const uint8_t *data, size_t size);

/* The same, but as the programs read a file, whatever its encoding. NULL if it is not text. */
char *fuzz_text_file(const uint8_t *data, size_t size);

/* Rewrites the last two characters of a maze ID, which a mutation would seldom get right. */
void repair_maze_id(char *id);
