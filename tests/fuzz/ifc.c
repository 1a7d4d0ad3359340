/* The input is an IFC file. Whatever becomes of the importer, the library must live and say so. */
#include "fuzz/harness/models.h"
#include "fuzz/target.h"

void fuzz_one(const uint8_t *bytes, size_t count) {
    fuzz_model("house.ifc", bytes, count);
}
