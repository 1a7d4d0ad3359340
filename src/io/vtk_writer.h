/* Writing volumes, and series of them, in VTK's XML formats. */
#ifndef IO_VTK_WRITER_H
#define IO_VTK_WRITER_H

#include "base/draft.h"
#include "base/maths.h"

/* Floats for each cell, x fastest. */
typedef struct VtiArray {
    const char *name; /* a plain word */
    int components;
} VtiArray;

typedef struct VtiVolume {
    int size[AXIS_COUNT];
    double cell;
    Vec3 origin; /* of the lowest corner */
    double seconds;
    const VtiArray *arrays;
    size_t array_count;
    double turn; /* degrees from east to its x axis, anticlockwise */
} VtiVolume;

/* Begin; begin each array in turn, and append its floats to the draft; and commit. Release the
 * draft whatever happens. */
flurry_status vti_begin(Draft *draft, const char *path, const VtiVolume *volume,
                        flurry_error *error);
flurry_status vti_begin_array(const Draft *draft, size_t count, flurry_error *error);
flurry_status vti_commit(const Draft *draft, flurry_error *error);

/* Adds a volume to the entries of an index. Those of one time are its parts, from 0. Its path is
 * relative to the index, and has nothing that XML would have to escape. */
void pvd_add(Text *entries, double seconds, size_t part, const char *path);
flurry_status pvd_write(const char *path, const Text *entries, flurry_error *error);

#endif
