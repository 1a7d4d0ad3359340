/* PoCL makes two aligned copies of every argument of every launch, and under AddressSanitizer that
 * would be most of the suite's time. Flurry itself never asks for aligned memory, so small requests
 * for it are met from a plain pool, and all of Flurry's own stay watched. */
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

enum { SLOT_BYTES = 256, SLOT_COUNT = 16384 };

typedef union Slot {
    union Slot *next_free;
    _Alignas(SLOT_BYTES) char bytes[SLOT_BYTES];
} Slot;

static Slot slots[SLOT_COUNT];
static Slot *first_free;
static size_t used;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
int __interceptor_posix_memalign(void **memory, size_t alignment, size_t bytes);
void __interceptor_free(void *memory);

int posix_memalign(void **memory, size_t alignment, size_t bytes) {
    Slot *slot = NULL;
    if (alignment <= SLOT_BYTES && bytes <= SLOT_BYTES) {
        pthread_mutex_lock(&lock);
        slot = first_free ? first_free : used < SLOT_COUNT ? &slots[used++] : NULL;
        first_free = first_free ? first_free->next_free : NULL;
        pthread_mutex_unlock(&lock);
    }
    *memory = slot;
    return slot ? 0 : __interceptor_posix_memalign(memory, alignment, bytes);
}

void free(void *memory) {
    if ((uintptr_t)memory - (uintptr_t)slots >= sizeof slots) {
        __interceptor_free(memory);
        return;
    }
    Slot *slot = memory;
    pthread_mutex_lock(&lock);
    slot->next_free = first_free;
    first_free = slot;
    pthread_mutex_unlock(&lock);
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
