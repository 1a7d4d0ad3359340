#include "scene/domain.h"

static flurry_status check_sides(Reader *reader, const BoundarySettings *sides) {
    const size_t mark = reader_enter(reader, "boundaries");
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const Boundary *low = &sides->at[axis][END_LOW];
        const Boundary *high = &sides->at[axis][END_HIGH];
        const char name = "xyz"[axis];
        if ((low->kind == BOUNDARY_PERIODIC) != (high->kind == BOUNDARY_PERIODIC)) {
            return REFUSE(reader, "%c_min and %c_max must both be \"periodic\", or neither", name,
                          name);
        }
        if (low->velocity.at[axis] != 0 || high->velocity.at[axis] != 0) {
            return REFUSE(reader, "the wall at %c_%s can only slide along itself: make its %c 0",
                          name, low->velocity.at[axis] != 0 ? "min" : "max", "uvw"[axis]);
        }
    }
    reader_leave(reader, mark);
    return FLURRY_OK;
}

static flurry_status check_given(Reader *reader, const DomainSettings *domain) {
    if (domain->around.present || domain->section.present) {
        return REFUSE(reader, "give either \"size\" or \"%s\", not both",
                      domain->section.present ? "section" : "around");
    }
    const Vec3 size = domain->size.length;
    const double shortest = fmin(fmin(size.x, size.z), size.y > 0 ? size.y : INFINITY);
    if (round(shortest / domain->cell) < 2) {
        reader_enter(reader, "cell");
        return REFUSE(reader, "%g m leaves fewer than 2 cells across %g m; use at most %g",
                      domain->cell, shortest, shortest / 2);
    }
    return FLURRY_OK;
}

static flurry_status check_fitted(Reader *reader, const DomainSettings *domain) {
    const SectionSettings *section = &domain->section;
    if (vec3_length(domain->origin) > 0) {
        reader_enter(reader, "origin");
        return REFUSE(reader, "it needs a \"size\"; a fitted domain finds its own place");
    }
    if (section->present && vec3_length(vec3_subtract(section->to, section->from)) == 0) {
        reader_enter(reader, "section");
        return REFUSE(reader, "\"from\" and \"to\" are the same place");
    }
    return FLURRY_OK;
}

static flurry_status check_levels(Reader *reader, const DomainSettings *domain) {
    const BoundarySettings *sides = &domain->boundaries;
    const char *obstacle = NULL;
    if (domain->size.dimensions == 2 || domain->section.present) {
        obstacle = "only a 3D domain has nested grids";
    } else if (!domain_is_fitted(domain) && domain->cell > 0) {
        obstacle = "a domain with both a size and a cell is one grid; leave one of them out";
    } else if (sides->at[AXIS_Z][END_LOW].kind != BOUNDARY_WALL) {
        obstacle = "nested grids stand on the ground, so boundaries.z_min must be a wall";
    }
    if (obstacle && domain->levels.value > 1) {
        reader_enter(reader, "levels");
        return REFUSE(reader, "%s", obstacle);
    }
    return FLURRY_OK;
}

flurry_status domain_check(Reader *reader, const DomainSettings *domain) {
    const size_t mark = reader_enter(reader, "domain");
    TRY(check_sides(reader, &domain->boundaries));
    TRY((domain_is_fitted(domain) ? check_fitted : check_given)(reader, domain));
    TRY(check_levels(reader, domain));
    reader_leave(reader, mark);
    return FLURRY_OK;
}
