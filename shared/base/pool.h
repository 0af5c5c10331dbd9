/* Allocations that are freed together. All zeroes is an empty pool. */
#pragma once

#include "base/common.h"

typedef struct {
    void **items;
    size_t count;
    size_t capacity;
} Pool;

/* The memory is filled with zeroes. */
void *pool_array(Pool *pool, size_t count, size_t size) __attribute__((returns_nonnull));
#define POOL_ARRAY(pool, count, Type) ((Type *)pool_array(pool, count, sizeof(Type)))

void *pool_copy(Pool *pool, const void *bytes, size_t length) __attribute__((returns_nonnull));

/* Copies the text, or returns NULL for NULL. */
const char *pool_text(Pool *pool, const char *text);

/* Leaves an empty pool that can be used again. */
void pool_free(Pool *pool);
