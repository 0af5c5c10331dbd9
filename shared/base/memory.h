/* Allocation that cannot fail: out of memory, the program says so and exits.
 * The caller owns every result and releases it with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

/* Zero-filled, and never NULL, even for no items. */
void *mem_array(size_t count, size_t size) __attribute__((returns_nonnull));
void *mem_resize(void *items, size_t count, size_t size) __attribute__((returns_nonnull));
char *mem_string(const char *text) __attribute__((returns_nonnull));

/* Makes room for one item after the first `count`, doubling `*capacity` when needed. */
void *mem_grow(void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

/* For libraries that report a failed allocation by returning NULL. */
void *mem_checked(void *allocation) __attribute__((returns_nonnull));

/* For a long-lived process: otherwise glibc reserves 64 MiB of address space for each thread. */
void mem_share_one_heap(void);

#define MEM_NEW(Type) ((Type *)mem_array(1, sizeof(Type)))
