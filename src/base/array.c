#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *array_new(size_t count, size_t item_size) {
    return calloc(count ? count : 1, item_size);
}

bool array_reserve(void *items_address, size_t *capacity, size_t count, size_t item_size) {
    if (count <= *capacity) {
        return true;
    }
    if (count > SIZE_MAX / 2 / item_size) {
        return false;
    }
    const size_t grown = count + count / 2;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
