/* The runs' maps on the ground that the scene asks about, with their mean and their spread. */
#include "base/array.h"
#include "results/geojson.h"
#include "scene/json/json_members.h"
#include "sweep/verify/verification.h"

#include <stdlib.h>

static double number_in(const json_t *object, const char *key, size_t index) {
    return json_number_value(json_array_get(json_object_get(object, key), index));
}

static Bounds bounds_of_map(const Footprint *footprint) {
    const Vec3 size = vec3_scale(vec3(footprint->width, footprint->height, 0), footprint->cell);
    return (Bounds){footprint->corner, vec3_add(footprint->corner, size)};
}

/* Round a run's finest level and all that is marked on its map. */
static Bounds find_frame(const Design *design, const Marks *marks) {
    const json_t *levels = json_object_get(design->summary, "levels");
    const json_t *finest = json_array_get(levels, json_array_size(levels) - 1);
    const Footprint *footprint = &design->run.map.footprint;
    const double cell = json_number_at(finest, "cell");
    const Transform to_world = transform_from_pose(
        vec3(number_in(finest, "origin", AXIS_X), number_in(finest, "origin", AXIS_Y), 0),
        vec3(0, 0, json_number_at(finest, "turn")), vec3(cell, cell, 1));
    const Bounds cells = {
        .high = vec3(number_in(finest, "cells", AXIS_X), number_in(finest, "cells", AXIS_Y), 0)};
    Bounds frame = bounds_moved(&cells, &to_world, 0);
    for (const Mark *mark = marks->at; mark < marks->at + marks->count; mark++) {
        for (size_t point = 0; point < mark->count; point++) {
            bounds_hold(&frame, vec3_add(footprint->corner, mark->points[point]));
        }
    }
    return frame;
}

/* Its own pixels, of those that meet the frame. A section keeps them all. */
static Footprint crop(const Map *map, const Bounds *frame) {
    Footprint part = map->footprint;
    int *const sizes[] = {&part.width, &part.height};
    const Bounds whole = bounds_of_map(&map->footprint);
    for (int axis = AXIS_X; !map->is_section && axis <= AXIS_Y; axis++) {
        const double low = (frame->low.at[axis] - whole.low.at[axis]) / part.cell;
        const double high = (frame->high.at[axis] - whole.low.at[axis]) / part.cell;
        const int first = (int)clamp(floor(low + 1e-3), 0, *sizes[axis] - 1);
        *sizes[axis] = (int)clamp(ceil(high - 1e-3), first + 1, *sizes[axis]) - first;
        part.corner.at[axis] += first * part.cell;
    }
    return part;
}

/* Of the map's pixel under the centre of one on another footprint; -1 beyond the map. */
static ptrdiff_t pixel_under(const Map *map, const Footprint *other, size_t pixel) {
    const Footprint *own = &map->footprint;
    const size_t row = pixel / (size_t)other->width;
    const Vec3 corner = footprint_place(own, other->corner);
    const double x = floor(
        (corner.x + ((double)(pixel % (size_t)other->width) + 0.5) * other->cell) / own->cell);
    const double y =
        map->is_section ? 0 : floor((corner.y + ((double)row + 0.5) * other->cell) / own->cell);
    return x >= 0 && x < own->width && y >= 0 && y < own->height ? (ptrdiff_t)(x + y * own->width)
                                                                 : -1;
}

static flurry_status copy_onto(CroppedMap *cropped, const Map *map, Footprint footprint,
                               const json_t *outlines, flurry_error *error) {
    const size_t count = footprint_count(&footprint);
    cropped->map = *map;
    cropped->map.footprint = footprint;
    cropped->map.marks = (Marks){0};
    cropped->map.values = cropped->values = array_new(count, sizeof(float));
    cropped->map.surface = cropped->surface = array_new(count, sizeof(float));
    if (!cropped->values || !cropped->surface ||
        !geojson_read_marks(outlines, &footprint, &cropped->map.marks)) {
        return FAIL_MEMORY(error);
    }
    for (size_t pixel = 0; pixel < count; pixel++) {
        const ptrdiff_t from = pixel_under(map, &footprint, pixel);
        cropped->values[pixel] = from < 0 ? NAN : map->values[from];
        cropped->surface[pixel] = from < 0 ? NAN : map->surface[from];
    }
    return FLURRY_OK;
}

/* At the edge of a roof, a run whose pixel is on the other surface does not count. */
static void combine(Verification *verification, size_t pixel) {
    CroppedMap *mean = &verification->mean;
    double least = INFINITY;
    double greatest = -INFINITY;
    double sum = 0;
    int count = 0;
    for (size_t index = 0; index < verification->sweep->count; index++) {
        const Map *map = &verification->runs[index].design.run.map;
        const ptrdiff_t from = verification_has_run(verification, index)
                                   ? pixel_under(map, &mean->map.footprint, pixel)
                                   : -1;
        if (from >= 0 && !isnan(map->values[from]) &&
            fabsf(map->surface[from] - mean->surface[pixel]) <= mean->map.footprint.cell) {
            least = fmin(least, map->values[from]);
            greatest = fmax(greatest, map->values[from]);
            sum += map->values[from];
            count++;
        }
    }
    if (!isnan(mean->values[pixel])) {
        mean->values[pixel] = (float)(sum / count);
        verification->spread.values[pixel] = (float)(greatest - least);
    }
}

flurry_status verification_make_maps(Verification *verification, flurry_error *error) {
    const Sweep *sweep = verification->sweep;
    const json_t *outlines = json_object_get(sweep->notes, "outlines");
    VerifiedRun *end = verification->runs + sweep->count;
    VerifiedRun *first = verification->runs;
    while (first < end && !first->design.run.map.values) {
        first++;
    }
    if (first == end) {
        return FLURRY_OK;
    }
    const Map *base = &first->design.run.map;
    Marks marks = {0};
    const bool has_marks = geojson_read_marks(outlines, &base->footprint, &marks);
    Bounds frame = find_frame(&first->design, &marks);
    marks_free(&marks);
    TRY(has_marks ? FLURRY_OK : FAIL_MEMORY(error));
    const Footprint shared = crop(base, &frame);
    frame = bounds_of_map(&shared);
    for (VerifiedRun *run = first; run < end; run++) {
        const Map *map = &run->design.run.map;
        TRY(map->values ? copy_onto(&run->cropped, map, crop(map, &frame), outlines, error)
                        : FLURRY_OK);
    }
    TRY(copy_onto(&verification->mean, base, shared, outlines, error));
    TRY(copy_onto(&verification->spread, base, shared, outlines, error));
    for (size_t pixel = 0; pixel < footprint_count(&shared); pixel++) {
        combine(verification, pixel);
    }
    verification->mean.map.title = "The mean of the runs";
    verification->spread.map.title = "Where the runs differ";
    verification->spread.map.is_spread = true;
    return FLURRY_OK;
}

void cropped_map_free(CroppedMap *cropped) {
    marks_free(&cropped->map.marks);
    free(cropped->values);
    free(cropped->surface);
}
