#include "geometry/voxels/faces.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

typedef struct Finder {
    Voxels *voxels;
    const Lattice *lattice;
    SampleSet *kept; /* for each cut cell */
} Finder;

static SampleSet largest_part(const CutCell *cell) {
    SampleSet largest = {{0}};
    SampleSet rest = cell->air;
    while (samples_count(rest) > samples_count(largest)) {
        SampleSet part = {{0}};
        samples_add(&part, samples_first(rest));
        part = samples_spread(part, cell->cut);
        largest = samples_count(part) > samples_count(largest) ? part : largest;
        rest = samples_without(rest, part);
    }
    return largest;
}

static SampleSet kept_in(const Finder *finder, size_t index) {
    const int32_t entry = finder->lattice->cells[index];
    return entry >= 0 ? finder->kept[entry] : lattice_air(finder->lattice, index);
}

/* The share of a face that some samples on it stand for. Upright faces use exact heights. */
static double share_of_face(const CutCell *cell, SampleSet samples, int axis) {
    if (!cell || axis == AXIS_Z) {
        return (double)samples_count(samples) / LAYER_SAMPLES;
    }
    double links = 0;
    for (int layer = 0; layer < SAMPLES; layer++) {
        int sample = layer * LAYER_SAMPLES;
        for (uint32_t bits = samples.layer[layer]; bits; bits >>= 1, sample++) {
            if (bits & 1) {
                links += lattice_reach(cell, sample, BELOW) + lattice_reach(cell, sample, ABOVE);
            }
        }
    }
    return links / LAYER_SAMPLES;
}

/* The face below `cell` along an axis. At a side of the domain the cell's own air is carried on. */
static double find_face(const Finder *finder, int axis, const int cell[AXIS_COUNT]) {
    const Lattice *lattice = finder->lattice;
    const size_t stride = cell_stride(lattice->size, axis);
    const size_t span = stride * (lattice->size[axis] - 1);
    const bool first = cell[axis] == 0;
    const bool last = cell[axis] == lattice->size[axis];
    const bool wraps = finder->voxels->shape.periodic[axis];
    const size_t index = cell_index(lattice->size, cell);
    const size_t low = first ? index + wraps * span : index - stride;
    const size_t high = last ? low - wraps * span : index;
    if (lattice->cells[low] < 0 && lattice->cells[high] < 0) {
        return lattice->cells[low] == PLAIN_AIR && lattice->cells[high] == PLAIN_AIR;
    }
    const SampleSet from = first && !wraps ? all_samples : kept_in(finder, low);
    const SampleSet to = last && !wraps ? all_samples : kept_in(finder, high);
    const SampleSet arriving =
        first || last ? samples_across(from, axis, 1) : lattice_cross(lattice, low, from, axis, 1);
    const SampleSet joined = samples_and(arriving, to);
    const double high_share = share_of_face(lattice_cut_cell(lattice, high), joined, axis);
    const double low_share =
        share_of_face(lattice_cut_cell(lattice, low), samples_across(joined, axis, -1), axis);
    if (!wraps && (first || last)) {
        return first ? high_share : low_share;
    }
    return (low_share + high_share) / 2;
}

static bool find_axis(const Finder *finder, int axis) {
    Voxels *voxels = finder->voxels;
    int faces[AXIS_COUNT] = {voxels->held[0], voxels->held[1], voxels->held[2]};
    faces[axis]++;
    uint8_t *open = voxels->open[axis] = array_new(cell_count(faces), 1);
    const int *size = voxels->held;
    const size_t stride = cell_stride(size, axis);
    for (int cell[AXIS_COUNT] = {0}; open && cell[AXIS_Z] < faces[AXIS_Z]; cell_next(faces, cell)) {
        const int32_t *cells = finder->lattice->cells;
        const size_t high = cell_index(size, cell);
        if (cell[axis] > 0 && cell[axis] < size[axis] && cells[high] < 0 &&
            cells[high - stride] == cells[high]) {
            *open++ = cells[high] == PLAIN_AIR ? 255 : 0; /* as nearly all are */
            continue;
        }
        const int level = min_int((int)(255 * find_face(finder, axis, cell) + 0.5), 255);
        *open++ = level < voxels->shape.narrowest_face ? 0 : (uint8_t)level;
    }
    return open != NULL;
}

static uint32_t root_of(uint32_t *parents, size_t index) {
    while (parents[index] != index) {
        index = parents[index] = parents[parents[index]];
    }
    return (uint32_t)index;
}

/* Joins cells through open faces; each then points straight at the first cell of its region. */
static void find_regions(const Voxels *voxels, uint32_t *parents) {
    const int *size = voxels->held;
    size_t index = 0;
    for (int cell[AXIS_COUNT] = {0}; cell[AXIS_Z] < size[AXIS_Z]; cell_next(size, cell), index++) {
        parents[index] = (uint32_t)index;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            if (cell[axis] > 0 && voxels->open[axis][voxels_face(voxels, axis, cell)]) {
                const uint32_t a = root_of(parents, index);
                const uint32_t b = root_of(parents, index - cell_stride(size, axis));
                parents[a > b ? a : b] = a > b ? b : a;
            }
        }
    }
    for (index = 0; index < cell_count(size); index++) {
        parents[index] = parents[parents[index]];
    }
}

typedef struct Regions {
    uint32_t *firsts;  /* of each cell's region */
    uint32_t *members; /* by those; later 1 for the parts of the main body, and else 0 */
} Regions;

static void give_membership(void *context, size_t cell, void *item) {
    const Regions *regions = context;
    *(bool *)item = regions->members[regions->firsts[cell]];
}

static bool take_membership(void *context, size_t cell, const void *item) {
    uint32_t *is_main = &((Regions *)context)->members[((Regions *)context)->firsts[cell]];
    const bool is_news = *(const bool *)item && !*is_main;
    *is_main |= is_news;
    return is_news;
}

/* That is the largest region of any slab, and all that it is joined to. */
static bool find_main_body(const Voxels *voxels, Regions *regions) {
    const size_t count = cell_count(voxels->held);
    find_regions(voxels, regions->firsts);
    uint32_t largest = 0;
    for (size_t index = 0; index < count; index++) {
        const uint32_t region = regions->firsts[index];
        largest = ++regions->members[region] > regions->members[largest] ? region : largest;
    }
    double claim = regions->members[largest];
    bool is_chosen = false;
    const bool done = slab_choose(&voxels->shape.slab, &claim, &is_chosen);
    memset(regions->members, 0, count * sizeof *regions->members);
    regions->members[largest] = is_chosen;
    const FloodFront membership = {sizeof(bool), give_membership, take_membership, regions};
    return done && slab_spread(&voxels->shape.slab, voxels->held, &membership);
}

/* Closing narrow faces can cut cells off from the main body of air; those become solid. */
static bool close_pockets(Voxels *voxels) {
    const int *size = voxels->held;
    Regions regions = {array_new(cell_count(size), sizeof(uint32_t)),
                       array_new(cell_count(size), sizeof(uint32_t))};
    const bool done = regions.firsts && regions.members && find_main_body(voxels, &regions);
    for (int cell[AXIS_COUNT] = {0}; done && cell[AXIS_Z] < size[AXIS_Z]; cell_next(size, cell)) {
        const bool is_pocket = !regions.members[regions.firsts[cell_index(size, cell)]];
        for (int axis = 0; is_pocket && axis < AXIS_COUNT; axis++) {
            uint8_t *face = &voxels->open[axis][voxels_face(voxels, axis, cell)];
            face[0] = face[cell_stride(size, axis)] = 0;
        }
    }
    free(regions.firsts);
    free(regions.members);
    return done;
}

static bool side_is_reached(const Voxels *voxels, int axis, int end) {
    int slab[] = {voxels->held[0], voxels->held[1], voxels->held[2]};
    slab[axis] = 1;
    for (int cell[AXIS_COUNT] = {0}; cell[AXIS_Z] < slab[AXIS_Z]; cell_next(slab, cell)) {
        int face[] = {cell[0], cell[1], cell[2]};
        face[axis] = end * voxels->held[axis];
        if (voxels->open[axis][voxels_face(voxels, axis, face)]) {
            return true;
        }
    }
    return false;
}

bool faces_find(Voxels *voxels, const Lattice *lattice) {
    const Finder finder = {voxels, lattice, array_new(lattice->cut_count, sizeof(SampleSet))};
    bool done = finder.kept != NULL;
    for (size_t index = 0; done && index < lattice->cut_count; index++) {
        finder.kept[index] = largest_part(&lattice->cut_cells[index]);
    }
    for (int axis = 0; done && axis < AXIS_COUNT; axis++) {
        done = find_axis(&finder, axis);
    }
    free(finder.kept);
    done = done && close_pockets(voxels);
    for (int side = 0; done && side < 2 * AXIS_COUNT; side++) {
        voxels->reaches[side / 2][side % 2] = voxels_has_side(voxels, side / 2, side % 2) &&
                                              side_is_reached(voxels, side / 2, side % 2);
    }
    return done && slab_merge(&voxels->shape.slab, voxels->reaches, sizeof voxels->reaches);
}
