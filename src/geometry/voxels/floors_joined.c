/* The floors of a domain, from those of its slabs. */
#include "base/array.h"
#include "geometry/voxels/floors.h"

#include <stdlib.h>

static size_t column_in(const Voxels *domain, const Floor *floor) {
    const Slab *slab = &domain->shape.slab;
    return voxels_column(domain, floor->cell[AXIS_X] + (slab->axis == AXIS_X) * slab->start,
                         floor->cell[AXIS_Y] + (slab->axis == AXIS_Y) * slab->start);
}

static size_t number_in(const Voxels *domain, const Voxels *part, size_t index) {
    const Floor *floor = &part->floors[index];
    const size_t level =
        index - part->first_floor[voxels_column(part, floor->cell[AXIS_X], floor->cell[AXIS_Y])];
    return domain->first_floor[column_in(domain, floor)] + level;
}

static Floor moved_into(const Voxels *domain, const Voxels *part, Floor floor) {
    const Slab *slab = &domain->shape.slab;
    floor.cell[slab->axis] += slab->start;
    floor.anchor[slab->axis] += (float)slab->start;
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        const int32_t beside = floor.beside[heading];
        floor.rims[heading][slab->axis] += (float)slab->start;
        floor.beside[heading] =
            beside < 0 ? beside : (int32_t)number_in(domain, part, (size_t)beside);
    }
    return floor;
}

static bool join(Voxels *domain, const Voxels *part) {
    const Slab *slab = &domain->shape.slab;
    const size_t columns = cell_stride(domain->shape.size, AXIS_Z);
    domain->first_floor = array_new(columns + 1, sizeof *domain->first_floor);
    for (size_t index = 0; domain->first_floor && index < part->floor_count; index++) {
        const Floor *floor = &part->floors[index];
        domain->first_floor[column_in(domain, floor) + 1] += slab_owns(slab, floor->cell);
    }
    if (!domain->first_floor ||
        !slab_merge(slab, domain->first_floor, (columns + 1) * sizeof(size_t))) {
        return false;
    }
    for (size_t column = 0; column < columns; column++) {
        domain->first_floor[column + 1] += domain->first_floor[column];
    }
    domain->floor_count = domain->floor_capacity = domain->first_floor[columns];
    domain->floors = array_new(domain->floor_count, sizeof(Floor));
    for (size_t index = 0; domain->floors && index < part->floor_count; index++) {
        if (slab_owns(slab, part->floors[index].cell)) {
            domain->floors[number_in(domain, part, index)] =
                moved_into(domain, part, part->floors[index]);
        }
    }
    return domain->floors && slab_merge(slab, domain->floors, domain->floor_count * sizeof(Floor));
}

bool floors_join_slabs(Voxels *voxels, const VoxelShape *domain) {
    if (slab_is_whole(&domain->slab)) {
        return true;
    }
    const Voxels part = *voxels;
    voxels->shape = *domain;
    voxels->floors = NULL;
    const bool done = join(voxels, &part);
    free(part.floors);
    free(part.first_floor);
    return done;
}
