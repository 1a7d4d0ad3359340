/* Runs a target on its seeds, and on the same mutations of them every time. An argument says how
 * many. */
#include "fuzz/harness/mutate.h"
#include "fuzz/target.h"

enum { USUAL_MUTANTS = 1500, MOST_CHANGES = 3 };

int main(int argument_count, char **arguments) {
    const size_t mutants = argument_count > 1 ? strtoul(arguments[1], NULL, 10) : USUAL_MUTANTS;
    size_t count;
    const Text *seeds = seeds_read(&count);
    uint64_t random = 1;
    for (size_t round = 0; round < count + mutants; round++) {
        Text input = {0};
        text_append_bytes(&input, seeds[round % count].data, seeds[round % count].length);
        for (size_t change = 0; round >= count && change <= round / count % MOST_CHANGES;
             change++) {
            mutate(&input, &random);
        }
        /* The folder outlasts an abort, with the input that caused it. */
        fuzz_file("input", text_string(&input), input.length);
        fuzz_confined((const uint8_t *)text_string(&input), input.length);
        text_free(&input);
    }
    return 0;
}
