/* Generation-checked IDs: an ID that has outlived its item finds nothing, even after the slot is
 * used again. The table does not own the items. */
#pragma once

#include "base/common.h"

/* Never 0. */
typedef uint64_t SlotId;

typedef struct {
    void *item; /* NULL in a free slot */
    uint32_t generation;
    uint32_t next_free;
} Slot;

/* All zeroes is an empty table. */
typedef struct {
    Slot *slots;
    size_t length;
    size_t capacity;
    size_t count;
    uint32_t first_free; /* index plus one */
} Slots;

SlotId slots_add(Slots *slots, void *item);

/* Returns NULL once the item has been removed. */
void *slots_get(const Slots *slots, SlotId id);

void slots_remove(Slots *slots, SlotId id);

/* Walks the items from `*cursor` = 0 until NULL. Items may be removed on the way. */
void *slots_next(const Slots *slots, size_t *cursor);

void slots_free(Slots *slots);
