#include "site/fit.h"

#include "site/budget.h"
#include "site/headroom.h"
#include "site/margins.h"
#include "site/perturbation.h"
#include "site/refinement.h"
#include "site/region.h"

#include <stdlib.h>

/* The air above the highest ground, in heights of the tallest obstacle: at least the first, and up
 * to the second where it takes that to keep the blockage down. */
static const double least_headroom = 6;
static const double most_headroom = 12;
static const double wanted_blockage = 0.04;

/* Also at least so many times the terrain's relief, as a lid squeezes the wind over high ground,
 * though a top that air can cross does not; so many times a mesh that has its own ground; and this
 * share of the domain's length. */
static const double relief_headroom = 4;
static const double open_relief_headroom = 1;
static const double sheet_headroom = 4;
static const double length_headroom = 0.05;

/* The run's snow may take this share of that air. The domain is made taller for more. */
static const double snow_share = 0.1;

enum { LEAST_CELLS_UP = 8, CELLS_OVER_SNOW = 4, MARGIN_TENTHS = 5 };

/* What is to be covered, whatever the cell. */
typedef struct Room {
    Region region;
    double bottom, top;
    double snow_top; /* of an even layer on the highest roof */
    double finest_cell;
} Room;

static Room room_over(const Site *site, const BoundingBoxes *boxes, const Region *region) {
    const Terrain *terrain = &site->terrain;
    Room room = {*region, boxes->floor, boxes->floor, .finest_cell = INFINITY};
    if (terrain->entity) {
        region_measure_ground(terrain, region, &room.bottom, &room.top);
    }
    double tallest = 0;
    double highest = 0;
    double air = fmax((margins_are_wanted(site) ? open_relief_headroom : relief_headroom) *
                          (room.top - room.bottom),
                      length_headroom * fmax(region->length[AXIS_X], region->length[AXIS_Y]));
    for (const BoundingBox *box = boxes->at; box < boxes->at + boxes->count; box++) {
        if (!bounding_box_meets(box, region) || box->height == 0) {
            continue;
        }
        if (box->kind == BOUNDING_BOX_SOLID || box->kind == BOUNDING_BOX_FENCE) {
            tallest = fmax(tallest, box->height);
        }
        if (box->kind != BOUNDING_BOX_MARKER) {
            room.finest_cell = fmin(room.finest_cell, box->height / MOST_CELLS_UP);
            highest = fmax(highest, box->height);
        }
        air = fmax(air, (box->kind == BOUNDING_BOX_GROUND ? sheet_headroom : 1) * box->height);
    }
    if (isinf(room.finest_cell)) {
        room.finest_cell =
            terrain->entity ? height_field_pixel(&terrain->field) / MOST_CELLS_A_PIXEL : 0;
    }
    const Vec3 downwind = region_downwind(&site->scene.settings.wind);
    const double open = boxes_frontal_height(boxes, region, downwind, true) / wanted_blockage;
    air = fmax(air, clamp(open, least_headroom * tallest, most_headroom * tallest));
    const double depth = headroom_open_land_depth(&site->scene);
    room.snow_top = depth > 0 ? room.top + highest + depth : -INFINITY;
    room.top += fmax(air, depth + (1 - snow_share) * air);
    return room;
}

static double cells_in(const Room *room, double cell) {
    const double *length = room->region.length;
    return length[AXIS_X] / cell * (length[AXIS_Y] > 0 ? length[AXIS_Y] / cell : 1) *
           fmax((room->top - room->bottom) / cell, LEAST_CELLS_UP);
}

/* The finest round figure that keeps to the budget. */
static double choose_cell(const Room *room, double budget) {
    double cell = round_cell(fmin(room->finest_cell, room->region.length[AXIS_X] / 100));
    while (cells_in(room, cell) > budget) {
        cell = next_round_cell(cell);
    }
    return cell;
}

/* Sets the domain's cell to that of the coarsest level, if there is to be more than one. */
static flurry_status choose_levels(const Site *site, const BoundingBoxes *boxes, const Room *room,
                                   DomainSettings *domain, Refinement *refinement,
                                   flurry_error *error) {
    const Vec3 corner = room->region.to_world.offset;
    const double *length = room->region.length;
    const Bounds box = {vec3(corner.x, corner.y, room->bottom),
                        vec3(corner.x + length[AXIS_X], corner.y + length[AXIS_Y], room->top)};
    TRY(refinement_choose(site, boxes, &box,
                          choose_cell(room, budget_of(&site->given->settings, false)), refinement,
                          error));
    domain->cell = refinement->levels > 1 ? refinement_cell(refinement, 0) : domain->cell;
    return FLURRY_OK;
}

/* Whole cells, on a lattice through the terrain's corner or else the world's origin, so that depths
 * line up with the terrain's pixels. */
static void lay_plan(const Region *region, const Terrain *terrain, DomainSettings *domain) {
    const double cell = domain->cell;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const double corner = terrain->entity ? terrain->bounds.low.at[axis] : 0;
        const double most = terrain->entity
                                ? floor((terrain->bounds.high.at[axis] - corner) / cell + 1e-6)
                                : INFINITY;
        const double wanted = (region->to_world.offset.at[axis] - corner) / cell;
        const double count = fmin(round(region->length[axis] / cell), most);
        domain->origin.at[axis] = corner + cell * fmin(round(wanted), most - count);
        domain->size.length.at[axis] = cell * count;
    }
}

/* On a sheet of ground the cells stay inside its edges, beyond which there is a drop. */
static void keep_inside(const Region *region, DomainSettings *domain) {
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        domain->origin.at[axis] = region->to_world.offset.at[axis];
        domain->size.length.at[axis] =
            domain->cell * floor(region->length[axis] / domain->cell + 1e-6);
    }
}

static bool has_own_ground(const Site *site, const BoundingBoxes *boxes) {
    bool found = false;
    for (size_t index = 0; index < boxes->count; index++) {
        found = found || boxes->at[index].kind == BOUNDING_BOX_GROUND;
    }
    return found && !site->terrain.entity;
}

static flurry_status lay_cells(const Site *site, const BoundingBoxes *boxes, const Room *room,
                               DomainSettings *domain, flurry_error *error) {
    const double cell = domain->cell;
    const Vec3 along = room->region.to_world.columns[AXIS_X];
    if (domain->section.present || has_own_ground(site, boxes)) {
        keep_inside(&room->region, domain);
    } else {
        lay_plan(&room->region, &site->terrain, domain);
    }
    domain->size.dimensions = domain->section.present ? 2 : 3;
    domain->turn = atan2(along.y, along.x) * 180 / PI;
    domain->origin.z =
        site->terrain.entity ? cell * floor(room->bottom / cell - 0.5) : room->bottom;
    const double top = fmax(room->top, room->snow_top + CELLS_OVER_SNOW * cell);
    domain->size.length.z =
        cell * fmax(ceil((top - domain->origin.z) / cell - 1e-6), LEAST_CELLS_UP);
    const double *length = room->region.length;
    const double narrowest =
        fmin(length[AXIS_X], domain->section.present ? INFINITY : length[AXIS_Y]);
    return narrowest >= 2 * cell
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "domain.cell: %g m leaves fewer than 2 cells across %g m; use at most %g",
                      cell, narrowest, narrowest / 2);
}

/* A cell that is given stays. On one grid, the room round the entities gives way to the budget as
 * far as half. */
static flurry_status fit_to(const Site *site, const BoundingBoxes *boxes, DomainSettings *domain,
                            Refinement *refinement, flurry_error *error) {
    Room room;
    for (int tenths = 10; tenths >= MARGIN_TENTHS; tenths--) {
        Region region;
        TRY(region_choose(site, boxes, tenths / 10.0, &region, error));
        room = room_over(site, boxes, &region);
        if (!(room.top - room.bottom + region.length[AXIS_X] + region.length[AXIS_Y] < 1e9)) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "domain: the entities are absurdly large or far apart; check their scale");
        }
        TRY(tenths == 10 ? choose_levels(site, boxes, &room, domain, refinement, error)
                         : FLURRY_OK);
        if (refinement->levels > 1 || domain->cell == 0 ||
            cells_in(&room, domain->cell) <= budget_of(&site->given->settings, false)) {
            break;
        }
    }
    domain->cell = domain->cell > 0 ? domain->cell
                                    : choose_cell(&room, budget_of(&site->given->settings, false));
    return lay_cells(site, boxes, &room, domain, error);
}

static flurry_status hold_against_terrain(const Terrain *terrain, const DomainSettings *domain,
                                          const Notifier *notifier, flurry_error *error) {
    const Region region = region_of_domain(domain);
    double beyond = 0;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const double low = region.to_world.offset.at[axis];
        const double high = low + region.length[axis];
        if (low > terrain->bounds.high.at[axis] || high < terrain->bounds.low.at[axis]) {
            return region_refuse_off_terrain(terrain, "domain: it", error);
        }
        beyond = fmax(
            beyond, fmax(terrain->bounds.low.at[axis] - low, high - terrain->bounds.high.at[axis]));
    }
    double low;
    double high;
    region_measure_ground(terrain, &region, &low, &high);
    if (low >= domain->origin.z + domain->size.length.z || high < domain->origin.z) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "domain: it lies wholly %s the ground, which is at z = %.1f to %.1f there",
                    high < domain->origin.z ? "above" : "below", low, high);
    }
    if (beyond > domain->cell) {
        notify(notifier, FLURRY_NOTICE_WARNING,
               "the domain reaches %.3g m beyond the terrain, whose edge is carried on level",
               beyond);
    }
    return FLURRY_OK;
}

static void warn_of_budget(const Site *site, const Notifier *notifier) {
    const DomainSettings *domain = &site->scene.settings.domain;
    const Nesting *nesting = &site->nesting;
    const Room room = {region_of_domain(domain), .top = domain->size.length.z};
    double cells = cells_of_domain(domain);
    for (size_t index = 0; index < nesting->finer_count; index++) {
        cells += cells_of_domain(&nesting->finer[index]);
    }
    if (domain->budget.given && cells > domain->budget.value) {
        const Label remedy = label_format("; one of %g m would keep to the budget",
                                          choose_cell(&room, domain->budget.value));
        notify(notifier, FLURRY_NOTICE_WARNING,
               "domain.cell of %g m makes %.0f cells, more than the domain.budget of %.0f. A cell "
               "that is given stays%s",
               site->given->settings.domain.cell, cells, domain->budget.value,
               nesting->finer_count ? "" : remedy.text);
    }
}

/* The inverse of what a plan makes of a domain. */
static void take_shape(const GridShape *shape, DomainSettings *domain) {
    domain->cell = shape->cell;
    domain->turn = shape->turn;
    domain->origin = shape->origin;
    domain->size.length = vec3_scale(vec3(XYZ(shape->size)), shape->cell);
    if (domain->size.dimensions == 2) {
        domain->size.length.y = 0;
        domain->origin.x -= shape->cell / 2 * sin_degrees(shape->turn);
        domain->origin.y += shape->cell / 2 * cos_degrees(shape->turn);
    }
}

static bool has_shape(const DomainSettings *domain, const GridShape *shape) {
    DomainSettings other = *domain;
    take_shape(shape, &other);
    return vec3_length(vec3_subtract(other.origin, domain->origin)) +
               vec3_length(vec3_subtract(other.size.length, domain->size.length)) +
               fabs(other.cell - domain->cell) <
           1e-6 * domain->cell;
}

static double highest_ground(const Terrain *terrain, const DomainSettings *domain) {
    const Region region = region_of_domain(domain);
    const BoundaryKind bottom = domain->boundaries.at[AXIS_Z][END_LOW].kind;
    double low = 0;
    double high = bottom == BOUNDARY_OPEN ? -INFINITY : domain->origin.z;
    if (terrain->entity) {
        region_measure_ground(terrain, &region, &low, &high);
    }
    return high;
}

/* A checkpoint's grids overrule those that Flurry would choose now. */
static void take_kept_grids(Site *site, const KeptGrids *kept) {
    DomainSettings *domain = &site->scene.settings.domain;
    Nesting *nesting = &site->nesting;
    site->is_on_kept_grid = kept->count != nesting->finer_count + 1;
    nesting->finer_count = kept->count - 1;
    for (size_t index = 0; index < kept->count; index++) {
        DomainSettings *level = index ? &nesting->finer[index - 1] : domain;
        if (!has_shape(level, &kept->levels[index])) {
            site->is_on_kept_grid = true;
            *level = *domain;
            take_shape(&kept->levels[index], level);
            if (index > 0) {
                nest_boundaries(&level->boundaries);
            }
        }
    }
}

static flurry_status choose_cell_of_given(const Site *site, const BoundingBoxes *boxes,
                                          DomainSettings *domain, Refinement *refinement,
                                          flurry_error *error) {
    const Room room = {region_of_domain(domain), .bottom = domain->origin.z,
                       .top = domain->origin.z + domain->size.length.z};
    TRY(choose_levels(site, boxes, &room, domain, refinement, error));
    domain->cell = domain->cell > 0 ? domain->cell
                                    : choose_cell(&room, budget_of(&site->given->settings, false));
    return FLURRY_OK;
}

static flurry_status settle_domain(Site *site, const BoundingBoxes *boxes, const KeptGrids *kept,
                                   const Notifier *notifier, flurry_error *error) {
    DomainSettings *domain = &site->scene.settings.domain;
    const bool has_cell = domain->cell > 0;
    const bool is_fitted = domain_is_fitted(domain);
    Refinement refinement = {.levels = 1};
    if (is_fitted) {
        TRY(fit_to(site, boxes, domain, &refinement, error));
    } else {
        TRY(has_cell ? FLURRY_OK : choose_cell_of_given(site, boxes, domain, &refinement, error));
        TRY(site->terrain.entity ? hold_against_terrain(&site->terrain, domain, notifier, error)
                                 : FLURRY_OK);
    }
    refinement_lay(site, &refinement);
    TRY(perturbation_apply(site, boxes, &refinement, error));
    if (kept && (is_fitted || !has_cell)) {
        take_kept_grids(site, kept);
    }
    if (margins_are_wanted(site) && (!kept || kept->has_margins)) {
        margins_lay(site);
    }
    if (has_cell && !domain->perturbation.present) {
        warn_of_budget(site, notifier);
    }
    return is_fitted && !site->is_on_kept_grid
               ? FLURRY_OK
               : headroom_check(site, boxes, domain, highest_ground(&site->terrain, domain), error);
}

flurry_status fit_domain(Site *site, const KeptGrids *kept, const Notifier *notifier,
                         flurry_error *error) {
    const BoundingBoxes boxes = boxes_measure(site);
    const flurry_status status =
        boxes.at ? settle_domain(site, &boxes, kept, notifier, error) : FAIL_MEMORY(error);
    free(boxes.at);
    return status;
}
