#include "site/domain_shape.h"

Vec3 domain_cells(const DomainSettings *domain, double cell) {
    const Vec3 length = domain->size.length;
    return vec3(fmax(round(length.x / cell), 2),
                domain->size.dimensions == 3 ? fmax(round(length.y / cell), 2) : 1,
                fmax(round(length.z / cell), 2));
}

GridShape domain_shape(const DomainSettings *domain, double cell) {
    const Vec3 cells = domain_cells(domain, cell);
    GridShape shape = {.dimensions = domain->size.dimensions,
                       .cell = cell,
                       .origin = domain->origin,
                       .turn = domain->turn};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        shape.size[axis] = (int)cells.at[axis];
        shape.periodic[axis] =
            shape.size[axis] > 1 && domain->boundaries.at[axis][END_LOW].kind == BOUNDARY_PERIODIC;
    }
    if (shape.dimensions == 2) {
        shape.origin.x += cell / 2 * sin_degrees(shape.turn);
        shape.origin.y =
            domain->section.present * shape.origin.y - cell / 2 * cos_degrees(shape.turn);
    }
    return shape;
}
