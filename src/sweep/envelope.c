#include "sweep/envelope.h"

#include "base/array.h"
#include "results/geojson.h"

#include <stdlib.h>

/* Grids that lie far apart get coarser maps, not more pixels than this times those of the largest.
 */
static const double most_growth = 64;

/* In cells: what is within rounding of a line lies on it. */
static const double slack = 1e-3;

static Bounds bounds_in(const Footprint *frame, const Footprint *footprint) {
    const Vec3 low = footprint_place(frame, footprint->corner);
    const Vec3 size = vec3_scale(vec3(footprint->width, footprint->height, 0), footprint->cell);
    return (Bounds){low, vec3_add(low, size)};
}

/* Sections must follow one line, which runs through the middle of their cells. */
static bool shares_plane(const Footprint *first, const Footprint *footprint) {
    const Bounds bounds = bounds_in(first, footprint);
    const bool is_section = first->height == 1;
    return is_section == (footprint->height == 1) &&
           vec3_length(vec3_subtract(first->along, footprint->along)) * first->width < slack &&
           (!is_section || fabs(bounds.low.y + bounds.high.y - first->cell) < slack * first->cell);
}

void envelope_include(Envelope *envelope, const Footprint *footprint) {
    if (envelope->finest == 0) {
        envelope->first = *footprint;
        envelope->first.coordinate_system = NULL;
        envelope->reach = bounds_in(footprint, footprint);
        envelope->finest = footprint->cell;
    }
    const Bounds bounds = bounds_in(&envelope->first, footprint);
    const Bounds before = envelope->reach;
    for (int axis = AXIS_X; axis <= (footprint->height == 1 ? AXIS_X : AXIS_Y); axis++) {
        const double apart = fmax(fabs(bounds.low.at[axis] - before.low.at[axis]),
                                  fabs(bounds.high.at[axis] - before.high.at[axis]));
        envelope->is_ragged = envelope->is_ragged || apart > slack * footprint->cell;
    }
    bounds_hold(&envelope->reach, bounds.low);
    bounds_hold(&envelope->reach, bounds.high);
    envelope->finest = fmin(envelope->finest, footprint->cell);
    envelope->coarsest = fmax(envelope->coarsest, footprint->cell);
    envelope->is_askew = envelope->is_askew || !shares_plane(&envelope->first, footprint);
    envelope->most_columns = fmax(envelope->most_columns, (double)footprint_count(footprint));
}

bool envelope_has_maps(const Envelope *envelope) {
    return envelope->finest > 0 && !envelope->is_askew;
}

static Footprint footprint_round_all(const Envelope *envelope) {
    const Footprint *first = &envelope->first;
    const Vec3 size = vec3_subtract(envelope->reach.high, envelope->reach.low);
    const bool is_section = first->height == 1;
    double cell = envelope->finest;
    while (ceil(size.x / cell) * (is_section ? 1 : ceil(size.y / cell)) >
           most_growth * envelope->most_columns) {
        cell *= 2;
    }
    const Vec3 left = vec3(-first->along.y, first->along.x, 0);
    const Vec3 shift =
        vec3_add(vec3_scale(first->along, envelope->reach.low.x),
                 vec3_scale(left, is_section ? (first->cell - cell) / 2 : envelope->reach.low.y));
    return (Footprint){(int)ceil(size.x / cell - slack),
                       is_section ? 1 : (int)ceil(size.y / cell - slack),
                       cell,
                       vec3_add(first->corner, shift),
                       first->along,
                       envelope->coordinate_system};
}

static flurry_status lay_out(Envelope *envelope, const Map *first, flurry_error *error) {
    const char *system = first->footprint.coordinate_system;
    envelope->coordinate_system = system ? string_format("%s", system) : NULL;
    const Footprint footprint = footprint_round_all(envelope);
    const size_t count = footprint_count(&footprint);
    envelope->greatest_depths = array_new(count, sizeof(float));
    envelope->mean_depths = array_new(count, sizeof(float));
    envelope->surface = array_new(count, sizeof(float));
    envelope->sums = array_new(count, sizeof *envelope->sums);
    envelope->outlines = json_pack("{s[]}", "features");
    envelope->known = json_object();
    if (!envelope->greatest_depths || !envelope->mean_depths || !envelope->surface ||
        !envelope->sums || !envelope->outlines || (system && !envelope->coordinate_system)) {
        return FAIL_MEMORY(error);
    }
    for (size_t column = 0; column < count; column++) {
        envelope->greatest_depths[column] = envelope->surface[column] = NAN;
    }
    envelope->greatest = (Map){.title = "Greatest snow depth",
                               .footprint = footprint,
                               .is_section = first->is_section,
                               .north = first->north,
                               .values = envelope->greatest_depths,
                               .surface = envelope->surface};
    return FLURRY_OK;
}

/* The surface is the highest that the finest grids there have, so every case's buildings show. */
static void add_column(Envelope *envelope, size_t column, const Map *map, size_t source) {
    ColumnSum *sum = &envelope->sums[column];
    const float cell = (float)map->footprint.cell;
    if (sum->count == 0 || cell < sum->finest) {
        sum->finest = cell;
        envelope->surface[column] = map->surface[source];
    } else if (cell == sum->finest) {
        envelope->surface[column] = fmaxf(envelope->surface[column], map->surface[source]);
    }
    sum->count++;
    sum->depth += map->values[source];
    envelope->greatest_depths[column] =
        fmaxf(envelope->greatest_depths[column], map->values[source]);
}

/* A pixel takes the column that its centre is in. */
static void add_depths(Envelope *envelope, const Map *map) {
    const Footprint *own = &envelope->greatest.footprint;
    const Footprint *other = &map->footprint;
    const Vec3 corner = footprint_place(other, own->corner);
    for (int y = 0; y < own->height; y++) {
        const double row = floor((corner.y + (y + 0.5) * own->cell) / other->cell);
        for (int x = 0; row >= 0 && row < other->height && x < own->width; x++) {
            const double along = floor((corner.x + (x + 0.5) * own->cell) / other->cell);
            if (along >= 0 && along < other->width) {
                const size_t source = (size_t)along + (size_t)row * other->width;
                if (!isnan(map->values[source])) {
                    add_column(envelope, x + (size_t)y * own->width, map, source);
                }
            }
        }
    }
}

static void add_outlines(Envelope *envelope, const json_t *outlines) {
    const json_t *features = json_object_get(outlines, "features");
    for (size_t index = 0; index < json_array_size(features); index++) {
        json_t *feature = json_array_get(features, index);
        char *key = json_dumps(feature, JSON_COMPACT);
        if (key && !json_object_get(envelope->known, key)) {
            json_object_set_new(envelope->known, key, json_true());
            json_array_append(json_object_get(envelope->outlines, "features"), feature);
        }
        free(key);
    }
}

flurry_status envelope_add(Envelope *envelope, const RunMap *run, flurry_error *error) {
    TRY(envelope->greatest.values ? FLURRY_OK : lay_out(envelope, &run->map, error));
    add_depths(envelope, &run->map);
    add_outlines(envelope, run->outlines);
    return FLURRY_OK;
}

flurry_status envelope_finish(Envelope *envelope, flurry_error *error) {
    Map *greatest = &envelope->greatest;
    for (size_t column = 0; column < footprint_count(&greatest->footprint); column++) {
        const ColumnSum *sum = &envelope->sums[column];
        envelope->mean_depths[column] = sum->count ? (float)(sum->depth / sum->count) : NAN;
    }
    if (!geojson_read_marks(envelope->outlines, &greatest->footprint, &greatest->marks)) {
        return FAIL_MEMORY(error);
    }
    greatest->least_reach = map_key(greatest).colours.high;
    envelope->mean = *greatest;
    envelope->mean.title = "Mean snow depth";
    envelope->mean.values = envelope->mean_depths;
    return FLURRY_OK;
}

flurry_status envelope_draft(const Envelope *envelope, OutputFolder *folder, flurry_error *error) {
    TRY(map_draft_files(&envelope->greatest, folder, "depth-max", error));
    return map_draft_files(&envelope->mean, folder, "depth-mean", error);
}

void envelope_free(Envelope *envelope) {
    marks_free(&envelope->greatest.marks);
    json_decref(envelope->known);
    json_decref(envelope->outlines);
    free(envelope->coordinate_system);
    free(envelope->sums);
    free(envelope->surface);
    free(envelope->mean_depths);
    free(envelope->greatest_depths);
}
