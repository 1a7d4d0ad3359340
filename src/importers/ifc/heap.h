/* C++'s heap, at the same addresses in every run. Carve walks tables that are hashed by address, so
 * on the system's heap one file would give other triangles each time, and runs would not repeat. */
#ifndef IMPORTERS_IFC_HEAP_H
#define IMPORTERS_IFC_HEAP_H

extern "C" {
#include "base/system/isolation.h"
}

#include <algorithm>
#include <new>

/* Blocks come in steps of 16 bytes, and the larger ones in powers of two. A word before each holds
 * its class while it is in use, and the next free one of that class when it is not. */
class Heap {
  public:
    void *take(size_t bytes) {
        if (bytes > SIZE_MAX / 4) {
            throw std::bad_alloc();
        }
        size_t kind = (bytes + sizeof(Head) + STEP - 1) / STEP;
        size_t size = kind * STEP;
        if (kind > SMALL_CLASSES) {
            for (kind = SMALL_CLASSES, size = size_t{SMALL_CLASSES} * STEP;
                 size < bytes + sizeof(Head); size *= 2) {
                kind++;
            }
        }
        Head *head = unused[kind] ? unused[kind] : fresh(size);
        unused[kind] = unused[kind] ? head->next : nullptr;
        head->kind = kind;
        return head + 1;
    }

    void give_back(void *block) {
        if (block) {
            Head *head = static_cast<Head *>(block) - 1;
            const size_t kind = head->kind;
            head->next = unused[kind];
            unused[kind] = head;
        }
    }

  private:
    enum { STEP = 16, SMALL_CLASSES = 64, CLASSES = 128, LEAST_GROWTH = 16 << 20 };

    union Head {
        size_t kind;
        Head *next;
    };

    Head *unused[CLASSES];
    char *next, *end;

    Head *fresh(size_t size) {
        if (size > static_cast<size_t>(end - next)) {
            const size_t bytes = std::max<size_t>(2 * size, LEAST_GROWTH);
            char *more = static_cast<char *>(isolation_map(bytes));
            if (!more) {
                throw std::bad_alloc();
            }
            next = more + STEP - sizeof(Head);
            end = more + bytes;
        }
        next += size;
        return reinterpret_cast<Head *>(next - size);
    }
};

#endif
