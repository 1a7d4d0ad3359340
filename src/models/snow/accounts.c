#include "models/snow/accounts.h"

#include <stdlib.h>

void accounts_book(const Grid *grid, Buffer *counters, int account, int64_t amount) {
    uint32_t words[COUNTER_COUNT] = {0};
    if (grid->shape.split.block == 0) {
        buffer_read(counters, 0, words, sizeof words);
        account_add(words, account, amount);
        buffer_write(counters, 0, words, sizeof words);
    }
}

uint64_t accounts_sum_words(const Grid *grid, const Buffer *buffer, size_t offset,
                            size_t record_bytes) {
    int32_t *words = device_new_array(grid->device, buffer_bytes(buffer), 1);
    if (!words) {
        return 0;
    }
    buffer_read(buffer, 0, words, buffer_bytes(buffer));
    uint64_t sum = 0;
    for (; offset < buffer_bytes(buffer); offset += record_bytes) {
        sum += (int64_t)words[offset / sizeof *words];
    }
    free(words);
    return grid_reduce_count(grid, sum);
}
