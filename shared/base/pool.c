#include "base/pool.h"

#include <string.h>

#include "base/memory.h"

void *pool_array(Pool *pool, size_t count, size_t size) {
    pool->items = mem_grow(pool->items, pool->count, &pool->capacity, sizeof(void *));
    return pool->items[pool->count++] = mem_array(count, size);
}

void *pool_copy(Pool *pool, const void *bytes, size_t length) {
    void *copy = pool_array(pool, length, 1);
    return length > 0 ? memcpy(copy, bytes, length) : copy;
}

const char *pool_text(Pool *pool, const char *text) {
    return text ? pool_copy(pool, text, strlen(text) + 1) : NULL;
}

void pool_free(Pool *pool) {
    for (size_t i = 0; i < pool->count; i++)
        free(pool->items[i]);
    free(pool->items);
    *pool = (Pool){0};
}
