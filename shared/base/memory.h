/* Allocation that cannot fail: out of memory, the program says so and exits.
 * The caller owns every result and releases it with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

/* The memory is filled with zeroes. The result is never NULL, even for no items. */
void *mem_array(size_t count, size_t size) __attribute__((returns_nonnull));
void *mem_resize(void *items, size_t count, size_t size) __attribute__((returns_nonnull));
char *mem_string(const char *text) __attribute__((returns_nonnull));

/* Makes room for one item after the first `count`, doubling `*capacity` when needed. */
void *mem_grow(void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

/* Exits if given NULL, which is how libraries report a failed allocation. */
void *mem_checked(void *allocation) __attribute__((returns_nonnull));

/* Stops glibc from reserving 64 MiB of address space for each thread. */
void mem_share_one_heap(void);

#define MEM_NEW(Type) ((Type *)mem_array(1, sizeof(Type)))
