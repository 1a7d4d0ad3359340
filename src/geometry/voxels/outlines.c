#include "geometry/voxels/outlines.h"

#include "geometry/voxels/floor_samples.h"

/* A surface that rises or falls by more than this from one line of samples to the next has ended.
 * It and the other lengths here are in links. */
static const double steepest_step = 2;

/* For snow that slides: a surface steeper than this is a cliff, and one that is further than this
 * from the last line's has ended. */
static const double steepest_slope = 1.5;
static const double longest_drop = 8;

/* Less of a bulge than this is not worth moving an anchor for. */
static const double least_bulge = 0.05;

/* Where a rim is put beyond the last line on the surface: the true edge is within one link. */
static const double rim_at_a_drop = 0.75;
static const double rim_in_a_wall = 1.1;

typedef struct Tracer {
    Voxels *voxels;
    const Lattice *lattice;
} Tracer;

/* A point on a surface, on one of the vertical lines of samples. */
typedef struct Spot {
    int line[2];
    double height;
} Spot;

static bool is_inside(const Tracer *tracer, const Spot *spot, int axis) {
    return spot->line[axis] >= 0 && spot->line[axis] < tracer->lattice->size[axis] * SAMPLES;
}

/* Moves to the next line if the surface goes on there. */
static bool step_along(const Tracer *tracer, Spot *spot, int axis, int direction) {
    Spot next = *spot;
    next.line[axis] += direction;
    const int highest = min_int((int)(spot->height + steepest_step + 1),
                                tracer->lattice->size[AXIS_Z] * SAMPLES - 1);
    const int lowest = max_int((int)(spot->height - steepest_step), 0);
    for (int z = highest; z >= lowest && is_inside(tracer, &next, axis); z--) {
        const Sample sample =
            floors_sample(tracer->voxels, tracer->lattice, next.line[0], next.line[1], z);
        if (sample.has_floor && fabs(sample.floor - spot->height) <= steepest_step) {
            next.height = sample.floor;
            *spot = next;
            return true;
        }
    }
    return false;
}

static bool walk(const Tracer *tracer, Spot *spot, int axis, int steps) {
    for (int direction = steps > 0 ? 1 : -1; steps != 0; steps -= direction) {
        if (!step_along(tracer, spot, axis, direction)) {
            return false;
        }
    }
    return true;
}

typedef struct Span {
    int links;
    double slope;
} Span;

/* From the centre of one neighbouring column to that of the other, or as far as the surface goes.
 */
static Span span_across(const Tracer *tracer, Spot centre, int axis) {
    Spot low = centre;
    Spot high = centre;
    walk(tracer, &low, axis, -SAMPLES);
    walk(tracer, &high, axis, SAMPLES);
    const int links = high.line[axis] - low.line[axis];
    return (Span){links, (high.height - low.height) / max_int(links, 1)};
}

/* The point of the column that stands highest above the surface's mean slope. */
static Spot find_anchor(const Tracer *tracer, Spot centre) {
    const double slope_x = span_across(tracer, centre, AXIS_X).slope;
    const double slope_y = span_across(tracer, centre, AXIS_Y).slope;
    Spot anchor = centre;
    double greatest = 0;
    for (int y = -MIDDLE_SAMPLE; y <= MIDDLE_SAMPLE; y++) {
        for (int x = -MIDDLE_SAMPLE; x <= MIDDLE_SAMPLE; x++) {
            Spot spot = centre;
            if (walk(tracer, &spot, AXIS_Y, y) && walk(tracer, &spot, AXIS_X, x)) {
                const double bulge = spot.height - centre.height - slope_x * x - slope_y * y -
                                     least_bulge * hypot(x, y);
                anchor = bulge > greatest ? spot : anchor;
                greatest = fmax(greatest, bulge);
            }
        }
    }
    return anchor;
}

static Vec3 in_cells(const Spot *spot) {
    return vec3((spot->line[0] + 0.5) / SAMPLES, (spot->line[1] + 0.5) / SAMPLES,
                spot->height / SAMPLES);
}

static double distance_beyond(const Tracer *tracer, Spot last, int axis, int direction) {
    last.line[axis] += direction;
    if (!is_inside(tracer, &last, axis)) {
        return 0.5;
    }
    const int z = min_int((int)last.height + 1, tracer->lattice->size[AXIS_Z] * SAMPLES - 1);
    const Sample beyond =
        floors_sample(tracer->voxels, tracer->lattice, last.line[0], last.line[1], z);
    return beyond.is_air ? rim_at_a_drop : rim_in_a_wall;
}

static int32_t floor_at(const Voxels *voxels, const Spot *spot) {
    const size_t column = voxels_column(voxels, spot->line[0] / SAMPLES, spot->line[1] / SAMPLES);
    for (size_t at = voxels->first_floor[column]; at < voxels->first_floor[column + 1]; at++) {
        if (fabs((double)voxels->floors[at].height * SAMPLES - spot->height) < 0.1) {
            return (int32_t)at;
        }
    }
    return -1;
}

static void trace_heading(const Tracer *tracer, Floor *floor, Spot centre, Spot anchor,
                          int heading) {
    const int axis = heading / 2;
    const int direction = heading % 2 ? 1 : -1;
    Spot next = centre;
    const bool goes_on = walk(tracer, &next, axis, direction * SAMPLES);
    floor->beside[heading] = goes_on ? floor_at(tracer->voxels, &next) : -1;

    Spot last = anchor;
    const int limit = centre.line[axis] + direction * (goes_on ? MIDDLE_SAMPLE : SAMPLES - 1);
    walk(tracer, &last, axis, limit - anchor.line[axis]);
    const double beyond = goes_on ? 0.5 : distance_beyond(tracer, last, axis, direction);
    Spot before = last;
    step_along(tracer, &before, axis, -direction);
    Vec3 rim = in_cells(&last);
    rim.at[axis] += direction * beyond / SAMPLES;
    rim.z += (last.height - before.height) * beyond / SAMPLES;
    vec3_to_floats(rim, floor->rims[heading]);
}

/* To the floor on the next line that is nearest in height, in links; NaN if none is near.
 * It goes round periodic sides. */
static double drop_to_next(const Tracer *tracer, Spot *spot, int axis, int direction) {
    const int *size = tracer->lattice->size;
    const int lines = size[axis] * SAMPLES;
    Spot next = *spot;
    next.line[axis] += direction;
    if (tracer->voxels->shape.periodic[axis]) {
        next.line[axis] = (next.line[axis] + lines) % lines;
    }
    double drop = NAN;
    const int highest = min_int((int)(spot->height + longest_drop), size[AXIS_Z] * SAMPLES - 1);
    for (int z = max_int((int)(spot->height - longest_drop), 0);
         z <= highest && is_inside(tracer, &next, axis); z++) {
        const Sample sample =
            floors_sample(tracer->voxels, tracer->lattice, next.line[0], next.line[1], z);
        if (sample.has_floor && !(fabs(spot->height - sample.floor) > fabs(drop))) {
            drop = spot->height - sample.floor;
        }
    }
    next.height = spot->height - drop;
    *spot = next;
    return drop;
}

/* A step shows as one drop between lines of samples that stands out from the others. The floor's
 * own pitch is the gentler of the drops on either side of its centre, as one of them may be that
 * step.
 */
static float pitch_towards(const Tracer *tracer, Spot centre, int heading) {
    const int axis = heading / 2;
    const int direction = heading % 2 ? 1 : -1;
    Spot spot = centre;
    const double behind = -drop_to_next(tracer, &spot, axis, -direction);
    double ahead = NAN;
    double sum = 0;
    double greatest = 0;
    double second = 0;
    spot = centre;
    for (int link = 0; link < SAMPLES && !isnan(sum); link++) {
        const double drop = drop_to_next(tracer, &spot, axis, direction);
        ahead = link == 0 ? drop : ahead;
        second = fmax(second, fmin(drop, greatest));
        greatest = fmax(greatest, drop);
        sum += drop;
    }
    if (sum <= steepest_slope * SAMPLES && greatest <= 2 * second + least_bulge) {
        return INFINITY;
    }
    const double pitch = fmin(behind, ahead);
    return (float)(isnan(pitch) ? steepest_slope : fmax(pitch, 0));
}

/* Whether a level line leads through air from a sample to the next one that way. */
static bool is_link_open(const Tracer *tracer, Spot spot, int z, int axis, int direction) {
    int low[] = {spot.line[0], spot.line[1], z};
    low[axis] -= direction < 0;
    const int cell[] = {low[0] / SAMPLES, low[1] / SAMPLES, z / SAMPLES};
    const CutCell *cut = lattice_cut_cell(tracer->lattice, cell_index(tracer->lattice->size, cell));
    spot.line[axis] += direction;
    return floors_sample(tracer->voxels, tracer->lattice, spot.line[0], spot.line[1], z).is_air &&
           !(cut && samples_have(&cut->cut[axis],
                                 sample_number(low[0] % SAMPLES, low[1] % SAMPLES, z % SAMPLES)));
}

/* A wall is what stops a level line that would clear the steepest slope. */
static float crest_towards(const Tracer *tracer, Spot spot, int heading) {
    const int axis = heading / 2;
    const int direction = heading % 2 ? 1 : -1;
    const int top = tracer->lattice->size[AXIS_Z] * SAMPLES;
    Spot end = spot;
    end.line[axis] += direction * SAMPLES;
    int crest = 0;
    for (int link = 0; link < SAMPLES && is_inside(tracer, &end, axis); link++) {
        const int lowest = max_int((int)ceil(spot.height + steepest_slope - 0.5), crest);
        int z = lowest;
        while (z < top && !is_link_open(tracer, spot, z, axis, direction)) {
            z++;
        }
        crest = z > lowest ? z : crest;
        if (crest > 0 || !step_along(tracer, &spot, axis, direction)) {
            spot.line[axis] += direction;
        }
    }
    return (float)crest / SAMPLES;
}

static Spot centre_of(const Floor *floor) {
    return (Spot){{floor->cell[AXIS_X] * SAMPLES + MIDDLE_SAMPLE,
                   floor->cell[AXIS_Y] * SAMPLES + MIDDLE_SAMPLE},
                  (double)floor->height * SAMPLES};
}

bool outlines_is_ledge(Voxels *voxels, const Lattice *lattice, const Floor *floor) {
    const Tracer tracer = {voxels, lattice};
    const Span along_x = span_across(&tracer, centre_of(floor), AXIS_X);
    const Span along_y = span_across(&tracer, centre_of(floor), AXIS_Y);
    return min_int(along_x.links, along_y.links) < SAMPLES - 1;
}

void outlines_trace(Voxels *voxels, const Lattice *lattice) {
    const Tracer tracer = {voxels, lattice};
    for (Floor *floor = voxels->floors; floor < voxels->floors + voxels->floor_count; floor++) {
        const Spot centre = centre_of(floor);
        const Spot anchor = find_anchor(&tracer, centre);
        vec3_to_floats(in_cells(&anchor), floor->anchor);
        for (int heading = 0; heading < HEADING_COUNT; heading++) {
            trace_heading(&tracer, floor, centre, anchor, heading);
            floor->pitches[heading] = pitch_towards(&tracer, centre, heading);
            floor->crests[heading] = crest_towards(&tracer, centre, heading);
        }
    }
}
