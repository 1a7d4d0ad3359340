/* The ledger's accounts, as the host sees them. */
#ifndef MODELS_SNOW_ACCOUNTS_H
#define MODELS_SNOW_ACCOUNTS_H

#include "grid/grid.h"
#include "models/snow/shared.h"

/* For a copy of the counters. */
static inline uint64_t account_get(const uint32_t *counters, int account) {
    return (uint64_t)counters[account + 1] << 32 | counters[account];
}

static inline void account_set(uint32_t *counters, int account, uint64_t amount) {
    counters[account] = (uint32_t)amount;
    counters[account + 1] = (uint32_t)(amount >> 32);
}

static inline void account_add(uint32_t *counters, int account, int64_t amount) {
    account_set(counters, account, account_get(counters, account) + amount);
}

/* These two are for the whole domain, and wait for the device. The second sums the signed word at
 * byte `offset` of each record in a buffer. */
void accounts_book(const Grid *grid, Buffer *counters, int account, int64_t amount);
uint64_t accounts_sum_words(const Grid *grid, const Buffer *buffer, size_t offset,
                            size_t record_bytes);

#endif
