/* A driver allocates dozens of times a launch and millions of times a compile, and under
 * AddressSanitizer that would be half of the suite's time. So what a driver's own code asks for
 * comes from a plain heap. All that Flurry and its other libraries ask for stays watched.
 *
 * Fontconfig counts as a driver. It keeps its settings for good, by offsets that do not look like
 * pointers, and to tell those from leaks each process would have to read its debugging symbols. */
#define _GNU_SOURCE // NOLINT(clang-diagnostic-reserved-*)
#include <dlfcn.h>
#include <link.h>
#include <malloc.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// NOLINTBEGIN(clang-diagnostic-reserved-*, readability-inconsistent-*)
void *__interceptor_malloc(size_t bytes);
void *__interceptor_calloc(size_t count, size_t bytes);
void *__interceptor_realloc(void *memory, size_t bytes);
void *__interceptor_memalign(size_t alignment, size_t bytes);
int __interceptor_posix_memalign(void **memory, size_t alignment, size_t bytes);
size_t __interceptor_malloc_usable_size(void *memory);
void __interceptor_free(void *memory);
void __lsan_register_root_region(const void *start, size_t bytes);

/* Each page is cut into slots of one size, a power of two. */
enum { LEAST_POWER = 4, PAGE_POWER = 16, PAGE_COUNT = 1 << 15, KNOWN_CALLERS = 256 };

typedef struct Slot {
    struct Slot *next;
} Slot;

static char *pages;
static size_t used_pages;
static uint8_t powers[PAGE_COUNT];
static Slot *free_slots[PAGE_POWER + 1];
static atomic_flag is_locked;

static void lock(void) {
    while (atomic_flag_test_and_set_explicit(&is_locked, memory_order_acquire)) {
        sched_yield();
    }
}

static void unlock(void) {
    atomic_flag_clear_explicit(&is_locked, memory_order_release);
}

/* By the page of code that called, with the answer in its lowest bit. */
static bool is_driver(void *caller) {
    static atomic_uintptr_t known[KNOWN_CALLERS];
    const uintptr_t page = (uintptr_t)caller >> 12;
    uintptr_t entry = atomic_load_explicit(&known[page % KNOWN_CALLERS], memory_order_relaxed);
    if (entry >> 1 != page) {
        struct dl_find_object found;
        const char *name = _dl_find_object(caller, &found) == 0 ? found.dlfo_link_map->l_name : "";
        entry = page << 1 | (*name && (strstr(name, "/libpocl") || strstr(name, "/libLLVM") ||
                                       strstr(name, "/libclang") || strstr(name, "_dri.so") ||
                                       strstr(name, "/libfontconfig")));
        atomic_store_explicit(&known[page % KNOWN_CALLERS], entry, memory_order_relaxed);
    }
    return entry & 1;
}

/* So that what only a driver points to is not taken for a leak. */
__attribute__((destructor)) static void show_to_leak_check(void) {
    if (pages) {
        __lsan_register_root_region(pages, used_pages << PAGE_POWER);
    }
}

static void add_page(int power) {
    if (!pages) {
        void *mapped = mmap(NULL, (size_t)(PAGE_COUNT + 1) << PAGE_POWER, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        pages =
            mapped == MAP_FAILED ? NULL : (char *)mapped + -(uintptr_t)mapped % (1 << PAGE_POWER);
    }
    if (!pages || used_pages == PAGE_COUNT) {
        return;
    }
    powers[used_pages] = (uint8_t)power;
    char *page = pages + (used_pages++ << PAGE_POWER);
    for (size_t index = 1 << (PAGE_POWER - power); index-- > 0;) {
        Slot *slot = (Slot *)(page + (index << power));
        slot->next = free_slots[power];
        free_slots[power] = slot;
    }
}

/* Aligned to its size. NULL leaves it to the sanitizer. */
static void *take(void *caller, size_t bytes) {
    if (bytes > 1 << PAGE_POWER || !is_driver(caller)) {
        return NULL;
    }
    const int power = bytes <= 1 << LEAST_POWER ? LEAST_POWER : 64 - __builtin_clzl(bytes - 1);
    lock();
    if (!free_slots[power]) {
        add_page(power);
    }
    Slot *slot = free_slots[power];
    free_slots[power] = slot ? slot->next : NULL;
    unlock();
    return slot;
}

#define TAKE(bytes) take(__builtin_return_address(0), bytes)

/* 0 for memory that is the sanitizer's. */
static int power_of(const void *memory) {
    const uintptr_t page = ((uintptr_t)memory - (uintptr_t)pages) >> PAGE_POWER;
    return pages && page < PAGE_COUNT ? powers[page] : 0;
}

void *malloc(size_t bytes) {
    void *memory = TAKE(bytes);
    return memory ? memory : __interceptor_malloc(bytes);
}

void *calloc(size_t count, size_t bytes) {
    void *memory = (count | bytes) <= UINT32_MAX ? TAKE(count * bytes) : NULL;
    return memory ? memset(memory, 0, count * bytes) : __interceptor_calloc(count, bytes);
}

int posix_memalign(void **memory, size_t alignment, size_t bytes) {
    *memory = TAKE(bytes > alignment ? bytes : alignment);
    return *memory ? 0 : __interceptor_posix_memalign(memory, alignment, bytes);
}

void free(void *memory) {
    const int power = power_of(memory);
    if (!power) {
        __interceptor_free(memory);
        return;
    }
    Slot *slot = memory;
    lock();
    slot->next = free_slots[power];
    free_slots[power] = slot;
    unlock();
}

size_t malloc_usable_size(void *memory) {
    const int power = power_of(memory);
    return power ? (size_t)1 << power : __interceptor_malloc_usable_size(memory);
}

void *realloc(void *memory, size_t bytes) {
    if (!memory || !power_of(memory)) {
        void *first = memory ? NULL : TAKE(bytes);
        return first ? first : __interceptor_realloc(memory, bytes);
    }
    const size_t room = malloc_usable_size(memory);
    void *larger = bytes <= room ? memory : TAKE(bytes);
    larger = larger ? larger : __interceptor_malloc(bytes);
    if (larger && larger != memory) {
        memcpy(larger, memory, room);
        free(memory);
    }
    return larger;
}

/* C++'s operators, by their mangled names: new, new[], delete and delete[], each also with a size,
 * an alignment or std::nothrow. */
static void *new_aligned(size_t bytes, size_t alignment) {
    void *memory = TAKE(bytes > alignment ? bytes : alignment);
    return memory ? memory : __interceptor_memalign(alignment, bytes);
}

#define ALIAS(name, target) extern __typeof__(target)(name) __attribute__((alias(#target)));
#define NEW(rest, target) ALIAS(_Znwm##rest, target) ALIAS(_Znam##rest, target)
#define DELETE(rest) ALIAS(_ZdlPv##rest, free) ALIAS(_ZdaPv##rest, free)

NEW(, malloc)
NEW(RKSt9nothrow_t, malloc)
NEW(St11align_val_t, new_aligned)
NEW(St11align_val_tRKSt9nothrow_t, new_aligned)
DELETE()
DELETE(m)
DELETE(RKSt9nothrow_t)
DELETE(St11align_val_t)
DELETE(mSt11align_val_t)
// NOLINTEND(clang-diagnostic-reserved-*, readability-inconsistent-*)
