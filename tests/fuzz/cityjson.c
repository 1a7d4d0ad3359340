/* The input is CityJSON, or a sequence of its features. */
#include "fuzz/harness/models.h"
#include "fuzz/target.h"

void fuzz_one(const uint8_t *bytes, size_t count) {
    fuzz_model("town.cityjson", bytes, count);
}
