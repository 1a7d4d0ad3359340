#include "site/perturbation.h"

#include "site/region.h"

/* In cells: what counts as lying on a face. */
static const double slack = 1e-3;

static DomainSettings *level_at(Site *site, size_t index) {
    return index ? &site->nesting.finer[index - 1] : &site->scene.settings.domain;
}

static Transform rotation_by(double degrees) {
    return transform_from_pose(vec3(0, 0, 0), vec3(0, 0, degrees), vec3(1, 1, 1));
}

/* Of a grid, in the world's frame turned by so many degrees. */
static Bounds bounds_in_frame(const DomainSettings *grid, double degrees) {
    const Transform from_world = rotation_by(-degrees);
    const Transform to_frame = transform_from_pose(transform_point(&from_world, grid->origin),
                                                   vec3(0, 0, grid->turn - degrees), vec3(1, 1, 1));
    return bounds_moved(&(Bounds){vec3(0, 0, 0), grid->size.length}, &to_frame, 0);
}

static bool is_open_along(const Site *site, int axis) {
    const int both = 3 << END_COUNT * axis;
    return (open_sides_of(&site->given->settings.domain.boundaries) & both) == both;
}

/* In the frame of the domain's sides. Empty for what the wind does not feel. */
static Bounds obstacle_in(const BoundingBox *box, const DomainSettings *domain) {
    const Region region = region_of_domain(domain);
    const Transform from_world = transform_invert(&region.to_world);
    return box->kind >= BOUNDING_BOX_FENCE && box->entity->enabled &&
                   bounding_box_meets(box, &region)
               ? bounding_box_in(box, &from_world)
               : bounds_empty();
}

static bool reaches(const Bounds *obstacle, const DomainSettings *domain, int axis, int end) {
    return end == END_LOW
               ? obstacle->low.at[axis] < slack * domain->cell
               : obstacle->high.at[axis] > domain->size.length.at[axis] - slack * domain->cell;
}

/* An obstacle from side to side stands for an endless one. A turned domain takes in more ground,
 * where the wind would pass round its ends. */
static const Entity *find_spanning(const Site *site, const BoundingBoxes *boxes, double turn) {
    const DomainSettings *domain = site_level(site, 0);
    const Bounds turned = bounds_in_frame(domain, turn);
    const Transform to_world = rotation_by(turn);
    const Bounds wider = bounds_moved(&turned, &to_world, 0);
    for (const BoundingBox *box = boxes->at; box < boxes->at + boxes->count; box++) {
        const Bounds own = obstacle_in(box, domain);
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            if (reaches(&own, domain, axis, END_LOW) && reaches(&own, domain, axis, END_HIGH) &&
                (box->bounds.low.at[axis] > wider.low.at[axis] ||
                 box->bounds.high.at[axis] < wider.high.at[axis])) {
                return box->entity;
            }
        }
    }
    return NULL;
}

static flurry_status check_turn(const Site *site, const BoundingBoxes *boxes, double turn,
                                flurry_error *error) {
    if (site_level(site, 0)->size.dimensions == 2) {
        return FAIL(error, FLURRY_BAD_INPUT, "a 2D grid cannot turn within its plane");
    }
    if (!is_open_along(site, AXIS_X) || !is_open_along(site, AXIS_Y)) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "the domain has sides that are not open, and they would turn with it");
    }
    const Entity *spanning = find_spanning(site, boxes, turn);
    return spanning ? FAIL(error, FLURRY_BAD_INPUT,
                           "%s runs from one side of the domain to the other, and would end within "
                           "a turned one",
                           spanning->name)
                    : FLURRY_OK;
}

/* In metres along the domain's axes. */
static Vec3 displacement_of(const Site *site, Vec3 shift) {
    const DomainSettings *finest = site_level(site, site->nesting.finer_count);
    const Transform to_domain = rotation_by(finest->turn - site_level(site, 0)->turn);
    return transform_point(&to_domain, vec3_scale(shift, finest->cell));
}

static flurry_status check_shift(const Site *site, Vec3 shift, flurry_error *error) {
    const DomainSettings *domain = site_level(site, 0);
    if (domain->size.dimensions == 2 && shift.y != 0) {
        return FAIL(error, FLURRY_BAD_INPUT, "a 2D grid can be shifted only along its x");
    }
    for (size_t index = 0; index < site->scene.entity_count; index++) {
        if (site->scene.entities[index].mask.present) {
            return FAIL(error, FLURRY_BAD_INPUT, "the mask of %s would move with the domain",
                        site->scene.entities[index].name);
        }
    }
    const Vec3 displacement = displacement_of(site, shift);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (fabs(displacement.at[axis]) > 1e-9 * domain->cell && !is_open_along(site, axis)) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "the domain has sides that are not open, and they would move with it");
        }
    }
    return FLURRY_OK;
}

flurry_status perturbation_check(const Site *site, const BoundingBoxes *boxes,
                                 const PerturbationSettings *perturbation, flurry_error *error) {
    TRY(perturbation->turn != 0 ? check_turn(site, boxes, perturbation->turn, error) : FLURRY_OK);
    return vec3_length(perturbation->shift) > 0 ? check_shift(site, perturbation->shift, error)
                                                : FLURRY_OK;
}

static void round_to_cells(DomainSettings *level) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        level->size.length.at[axis] =
            level->cell * round(level->size.length.at[axis] / level->cell);
    }
}

/* What the cells' edges are divided by. Sides that are not open stay a whole number apart. */
static double division_of(const Site *site, double refine) {
    const DomainSettings *domain = site_level(site, 0);
    const double division = pow(refine, 1.0 / domain->size.dimensions);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const double cells = round(domain->size.length.at[axis] / domain->cell);
        if (cells > 0 && !is_open_along(site, axis)) {
            return round(cells * division) / cells;
        }
    }
    return division;
}

/* Whole cells, on a lattice through `anchor`. Both are in the level's frame. */
static void lay_plan(DomainSettings *level, const Bounds *wanted, Vec3 anchor, bool holds_all) {
    const double cell = level->cell;
    const double lost = holds_all ? slack : 0.5;
    Vec3 corner = vec3(0, 0, level->origin.z);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const double first = floor((wanted->low.at[axis] - anchor.at[axis]) / cell + lost);
        const double last = ceil((wanted->high.at[axis] - anchor.at[axis]) / cell - lost);
        corner.at[axis] = anchor.at[axis] + first * cell;
        level->size.length.at[axis] = (last - first) * cell;
    }
    const Transform to_world = rotation_by(level->turn);
    level->origin = transform_point(&to_world, corner);
}

/* A turned level holds all that it held, so that nothing is asked of coarser cells than before. */
static void turn_and_refine(DomainSettings *level, const DomainSettings *finer, Vec3 anchor,
                            double turn, double division) {
    Bounds wanted = bounds_in_frame(level, level->turn + turn);
    level->turn += turn;
    level->cell /= division;
    if (finer && turn != 0) {
        const Bounds inner = bounds_in_frame(finer, level->turn);
        const Bounds clear =
            bounds_round((Vec3[]){inner.low, inner.high}, 2, OUTER_CLEARANCE * level->cell);
        bounds_hold(&wanted, clear.low);
        bounds_hold(&wanted, clear.high);
    }
    const Transform from_world = rotation_by(-level->turn);
    lay_plan(level, &wanted, transform_point(&from_world, anchor), turn != 0);
    round_to_cells(level);
}

/* It keeps its depth under the lowest ground, and its air over the highest and the finer level. */
static void follow_ground(const Terrain *terrain, DomainSettings *level, const DomainSettings *laid,
                          const DomainSettings *finer) {
    double low[2];
    double high[2];
    for (int is_new = 0; is_new < 2; is_new++) {
        const Region region = region_of_domain(is_new ? level : laid);
        region_measure_ground(terrain, &region, &low[is_new], &high[is_new]);
    }
    const double cell = level->cell;
    double top = level->origin.z + level->size.length.z + fmax(high[1] - high[0], 0);
    if (finer) {
        top = fmax(top, finer->origin.z + finer->size.length.z + OUTER_CLEARANCE * cell);
    }
    level->origin.z -= cell * fmax(ceil((low[0] - low[1]) / cell - slack), 0);
    level->size.length.z = cell * round((top - level->origin.z) / cell);
}

/* A side that has moved out past the end of an obstacle comes back by a cell, so that no gap opens
 * there. */
static void close_gaps(const BoundingBoxes *boxes, const DomainSettings *laid,
                       DomainSettings *domain) {
    const Transform to_world = rotation_by(domain->turn);
    for (const BoundingBox *box = boxes->at; box < boxes->at + boxes->count; box++) {
        const Bounds before = obstacle_in(box, laid);
        for (int side = 0; side < END_COUNT * (domain->size.dimensions - 1); side++) {
            const int axis = side / END_COUNT;
            const int end = side % END_COUNT;
            const Bounds now = obstacle_in(box, domain);
            if (reaches(&before, laid, axis, end) && !bounds_are_empty(&now) &&
                !reaches(&now, domain, axis, end)) {
                domain->size.length.at[axis] -= domain->cell;
                domain->origin =
                    vec3_add(domain->origin,
                             vec3_scale(to_world.columns[axis], (end == END_LOW) * domain->cell));
            }
        }
    }
}

/* A corner of the finest cells that stays one: the main building's, where they were laid by it. */
static Vec3 anchor_of_finest(const Site *site, const Refinement *refinement) {
    const Transform to_world = focus_to_world(&refinement->focus);
    return refinement->levels > 1 && refinement->ratio > 1 && refinement->focus.has_corner
               ? transform_point(&to_world, refinement->focus.corner)
               : site_level(site, 0)->origin;
}

flurry_status perturbation_apply(Site *site, const BoundingBoxes *boxes,
                                 const Refinement *refinement, flurry_error *error) {
    DomainSettings *domain = level_at(site, 0);
    const PerturbationSettings *perturbation = &domain->perturbation;
    if (!perturbation->present) {
        return FLURRY_OK;
    }
    round_to_cells(domain);
    const flurry_status status = perturbation_check(site, boxes, perturbation, error);
    if (status) {
        error_prefix(error, "domain.perturbation");
        return status;
    }
    const size_t finest = site->nesting.finer_count;
    const DomainSettings laid_domain = *domain;
    const double division = division_of(site, perturbation->refine);
    const Vec3 anchor = anchor_of_finest(site, refinement);
    const Transform to_world = rotation_by(domain->turn + perturbation->turn);
    const Vec3 displacement = transform_point(
        &to_world, displacement_of(site, vec3_scale(perturbation->shift, 1 / division)));
    for (size_t index = finest + 1; index-- > 0;) {
        DomainSettings *level = level_at(site, index);
        const DomainSettings *finer = index < finest ? level_at(site, index + 1) : NULL;
        const DomainSettings laid = *level;
        turn_and_refine(level, finer, finer ? laid_domain.origin : anchor, perturbation->turn,
                        division);
        if (site->terrain.entity && perturbation->turn != 0) {
            follow_ground(&site->terrain, level, &laid, finer);
        }
    }
    for (size_t index = 0; index <= finest; index++) {
        level_at(site, index)->origin = vec3_add(level_at(site, index)->origin, displacement);
    }
    if (perturbation->turn == 0) {
        close_gaps(boxes, &laid_domain, domain);
    }
    return FLURRY_OK;
}
