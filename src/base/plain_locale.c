#include "base/plain_locale.h"

#include <locale.h>

static _Thread_local struct {
    int depth;
    locale_t plain, before;
} held;

void plain_locale_enter(void) {
    if (held.depth++ == 0) {
        held.plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
        held.before = uselocale(held.plain);
    }
}

flurry_status plain_locale_leave(flurry_status status) {
    if (--held.depth == 0 && held.plain) {
        uselocale(held.before);
        freelocale(held.plain);
    }
    return status;
}
