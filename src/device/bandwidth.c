#include "base/maths.h"
#include "base/system.h"
#include "device/kernel.h"

double device_copy_bandwidth(Device *device) {
    enum { ROUNDS = 8 };
    const double limit = (double)device_facts(device)->largest_buffer_bytes / 4;
    const size_t count =
        (size_t)(fmin(256 << 20, limit) / sizeof(float) / LARGEST_GROUP) * LARGEST_GROUP;
    const size_t bytes = count * sizeof(float);
    Program *program = program_create(device, "common/copy.cl", "");
    Buffer *source = buffer_create(device, bytes);
    Buffer *target = buffer_create(device, bytes);
    double shortest = INFINITY;
    for (int round = 0; round < ROUNDS && device_finish(device, NULL) == FLURRY_OK; round++) {
        const double start = system_seconds();
        LAUNCH(program, "copy", range_line(count), target, source);
        device_finish(device, NULL);
        shortest = fmin(shortest, system_seconds() - start);
    }
    return 2 * (double)bytes / shortest;
}
