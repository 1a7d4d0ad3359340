/* Arrays whose sizes are checked. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed room for `count` items, even for none. NULL if the size overflows or memory runs out. */
void *array_new(size_t count, size_t item_size);

/* Grows the array that `items_address` points to until it has room for `count` items. On failure
 * it is left as it was. */
bool array_reserve(void *items_address, size_t *capacity, size_t count, size_t item_size);

#define ARRAY_RESERVE(items, capacity, count) \
    array_reserve(&(items), &(capacity), count, sizeof *(items))

#endif
