#include "base/slots.h"

#include <assert.h>

#include "base/memory.h"

SlotId slots_add(Slots *slots, void *item) {
    assert(item);
    size_t index;
    if (slots->first_free) {
        index = slots->first_free - 1;
        slots->first_free = slots->slots[index].next_free;
    } else {
        slots->slots = mem_grow(slots->slots, slots->length, &slots->capacity, sizeof(Slot));
        index = slots->length++;
        slots->slots[index].generation = 1;
    }
    slots->slots[index].item = item;
    slots->count++;
    return (SlotId)slots->slots[index].generation << 32 | index;
}

void *slots_get(const Slots *slots, SlotId id) {
    uint32_t index = (uint32_t)id;
    bool current = index < slots->length && slots->slots[index].generation == id >> 32;
    return current ? slots->slots[index].item : NULL;
}

void slots_remove(Slots *slots, SlotId id) {
    assert(slots_get(slots, id));
    Slot *slot = &slots->slots[(uint32_t)id];
    *slot = (Slot){.generation = slot->generation % UINT32_MAX + 1, .next_free = slots->first_free};
    slots->first_free = (uint32_t)id + 1;
    slots->count--;
}

void *slots_next(const Slots *slots, size_t *cursor) {
    while (*cursor < slots->length) {
        void *item = slots->slots[(*cursor)++].item;
        if (item)
            return item;
    }
    return NULL;
}

void slots_free(Slots *slots) {
    free(slots->slots);
    *slots = (Slots){0};
}
