#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void *mem_checked(void *allocation) {
    if (!allocation) {
        fputs("mazerace: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return allocation;
}

void *mem_array(size_t count, size_t size) {
    return mem_checked(calloc(count ? count : 1, size));
}

void *mem_resize(void *items, size_t count, size_t size) {
    return mem_checked(count > SIZE_MAX / size ? NULL : realloc(items, count ? count * size : 1));
}

char *mem_string(const char *text) {
    return mem_checked(strdup(text));
}

void *mem_grow(void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity)
        return items;
    *capacity = *capacity ? *capacity * 2 : 8;
    return mem_resize(items, *capacity, size);
}

void mem_share_one_heap(void) {
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
#endif
}
