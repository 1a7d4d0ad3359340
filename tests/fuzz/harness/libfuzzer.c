/* What libFuzzer calls. */
#include "fuzz/harness/mutate.h"
#include "fuzz/target.h"

#include <string.h>
#include <time.h>

/* Of processor time, as libFuzzer's own limit goes by the clock and would depend on other work. */
static const double longest_seconds = 30;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t count, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const clock_t start = clock();
    fuzz_confined(bytes, count);
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    static bool is_prepared; /* a target does that with its first input */
    fuzz_require(!is_prepared || seconds < longest_seconds, "%.0f s for %zu bytes\n", seconds,
                 count);
    is_prepared = true;
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t room, unsigned seed) {
    if (seed % 3 == 0) {
        return LLVMFuzzerMutate(bytes, count, room);
    }
    Text text = {0};
    text_append_bytes(&text, bytes, count);
    mutate(&text, &(uint64_t){seed});
    count = text.length < room ? text.length : room;
    memcpy(bytes, text_string(&text), count);
    text_free(&text);
    return count;
}
