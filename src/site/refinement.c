#include "site/refinement.h"

#include "site/budget.h"
#include "site/region.h"

/* Nesting must make the cells this much finer than one grid's, and the coarsest may be this much
 * coarser. */
static const double least_gain = 1.5;
static const double greatest_loss = 2.1;

/* A smaller budget is not divided unasked, as each level would be mostly boundary. */
static const double least_nested_budget = 50000;

/* What is left of the budget widens the finer grids, by this factor at a time and up to this. */
static const double growth_step = 1.1;
static const double greatest_growth = 4;

/* A grid's air is at least this share of its length. */
static const double length_headroom = 0.05;

/* In cells: from a grid's sides to what lies within it, and over its highest ground. */
enum { INNER_CLEARANCE = 5, CELLS_OVER_GROUND = 8 };

enum { LEAST_RATIO = 2, GREATEST_RATIO = 4 };

typedef struct Outline {
    const Site *site;
    Bounds domain;
} Outline;

double refinement_cell(const Refinement *refinement, int level) {
    return refinement->cell * pow(refinement->ratio, refinement->levels - 1 - level);
}

/* Where a level may lie: clear of the sides and the top of all those round it. */
static Bounds limits_of(const Outline *outline, const Refinement *refinement, int level) {
    Bounds limits = outline->domain;
    for (int outer = 0; outer < level; outer++) {
        const double clearance = OUTER_CLEARANCE * refinement_cell(refinement, outer);
        limits.low = vec3_add(limits.low, vec3(clearance, clearance, 0));
        limits.high = vec3_subtract(limits.high, vec3(clearance, clearance, clearance));
    }
    return limits;
}

static bool holds_in_plan(const Bounds *outer, const Bounds *inner) {
    return inner->low.x >= outer->low.x && inner->low.y >= outer->low.y &&
           inner->high.x <= outer->high.x && inner->high.y <= outer->high.y;
}

/* Whole cells on a lattice through `anchor`, in a frame that is turned by the level's turn. One
 * that is not turned is cut to its limits. */
static void lay_plan(DomainSettings *level, const Bounds *wanted, Vec3 anchor,
                     const Bounds *limits) {
    const double cell = level->cell;
    Vec3 corner = vec3(0, 0, 0);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double first = floor((wanted->low.at[axis] - anchor.at[axis]) / cell + 1e-3);
        double last = ceil((wanted->high.at[axis] - anchor.at[axis]) / cell - 1e-3);
        if (level->turn == 0) {
            first = fmax(first, ceil((limits->low.at[axis] - anchor.at[axis]) / cell - 1e-3));
            last = fmin(last, floor((limits->high.at[axis] - anchor.at[axis]) / cell + 1e-3));
        }
        corner.at[axis] = anchor.at[axis] + first * cell;
        level->size.length.at[axis] = (last - first) * cell;
    }
    const Transform to_world =
        transform_from_pose(vec3(0, 0, 0), vec3(0, 0, level->turn), vec3(1, 1, 1));
    level->origin = transform_point(&to_world, corner);
}

static void lay_height(const Outline *outline, DomainSettings *level, double top,
                       const Bounds *limits) {
    const Terrain *terrain = &outline->site->terrain;
    const double cell = level->cell;
    const Region region = region_of_domain(level);
    double low = outline->domain.low.z;
    double high = low;
    level->origin.z = low;
    if (terrain->entity) {
        region_sample_ground(terrain, &region, cell, &low, &high);
        level->origin.z = cell * floor(low / cell - 0.5);
    }
    const double air = fmax(CELLS_OVER_GROUND * cell,
                            length_headroom * fmax(region.length[AXIS_X], region.length[AXIS_Y]));
    level->size.length.z =
        cell * fmin(ceil((fmax(top, high + air) - level->origin.z) / cell - 1e-3),
                    floor((limits->high.z - level->origin.z) / cell + 1e-3));
}

/* Round the focus. Its walls lie on faces of cells wherever the site is, unless the level is to
 * repeat its parent's cells. */
static void lay_finest(const Outline *outline, const Refinement *refinement, const Bounds *limits,
                       DomainSettings *level) {
    const Focus *focus = &refinement->focus;
    Bounds wanted = focus->core;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const double least = INNER_CLEARANCE * level->cell;
        wanted.low.at[axis] -= refinement->growth * fmax(focus->before.at[axis], least);
        wanted.high.at[axis] += refinement->growth * fmax(focus->after.at[axis], least);
    }
    level->turn = focus->turn;
    lay_plan(level, &wanted,
             focus->has_corner && refinement->ratio > 1 ? focus->corner : outline->domain.low,
             limits);
    const double air = fmax(focus->top - focus->core.high.z, INNER_CLEARANCE * level->cell);
    lay_height(outline, level, focus->core.high.z + sqrt(refinement->growth) * air, limits);
}

/* Round the next finer level. Their sizes are in geometric progression, up to the domain's. */
static void lay_between(const Outline *outline, const DomainSettings *finer, int number,
                        double growth, const Bounds *limits, DomainSettings *level) {
    Bounds wanted = bounds_of_domain(finer);
    const Vec3 inner = bounds_size(&wanted);
    const Vec3 outer = bounds_size(&outline->domain);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const double factor = fmin(pow(outer.at[axis] / inner.at[axis], 1.0 / (number + 1)),
                                   level->cell / finer->cell * 0.75);
        const double room = growth * growth *
                            fmax((factor - 1) * inner.at[axis] / 2, INNER_CLEARANCE * level->cell);
        wanted.low.at[axis] -= room;
        wanted.high.at[axis] += room;
    }
    lay_plan(level, &wanted, outline->domain.low, limits);
    lay_height(outline, level, wanted.high.z, limits);
}

/* Fills in the levels after the first, and returns the cells of all. That is infinite if they do
 * not fit within each other. */
static double lay_levels(const Outline *outline, const Refinement *refinement,
                         DomainSettings *finer) {
    const Vec3 size = vec3_scale(bounds_size(&outline->domain), 1 / refinement_cell(refinement, 0));
    double cells = round(size.x) * round(size.y) *
                   (ceil(size.z) + 2 * (outline->site->terrain.entity != NULL));
    for (int number = refinement->levels - 1; number > 0; number--) {
        DomainSettings *level = &finer[number - 1];
        const Bounds limits = limits_of(outline, refinement, number);
        *level = (DomainSettings){.present = true,
                                  .size.dimensions = 3,
                                  .cell = refinement_cell(refinement, number),
                                  .boundaries = outline->site->scene.settings.domain.boundaries};
        nest_boundaries(&level->boundaries);
        if (number == refinement->levels - 1) {
            lay_finest(outline, refinement, &limits, level);
        } else {
            lay_between(outline, level + 1, number, refinement->growth, &limits, level);
        }
        const Bounds bounds = bounds_of_domain(level);
        const Vec3 length = level->size.length;
        if (fmin(fmin(length.x, length.y), length.z) < INNER_CLEARANCE * level->cell ||
            bounds.high.z < refinement->focus.core.high.z ||
            (level->turn != 0 && !holds_in_plan(&limits, &bounds))) {
            cells = INFINITY;
        }
        cells += cells_of_domain(level);
    }
    return cells;
}

static double cells_of(const Outline *outline, const Refinement *refinement) {
    DomainSettings finer[MOST_LEVELS - 1];
    return lay_levels(outline, refinement, finer);
}

/* For the finest cell in `best`, finds the gentlest ratio, as a grid inherits its parent's errors,
 * and then the fewest levels that keep to the budget, or else those with the fewest cells. Returns
 * their cells. */
static double find_levels(const Outline *outline, double budget, double coarsest,
                          Refinement *best) {
    const DomainSettings *domain = &outline->site->given->settings.domain;
    const OptionalNumber levels = domain->levels;
    const OptionalNumber ratio = domain->ratio;
    double fewest = INFINITY;
    Refinement trial = *best;
    for (trial.ratio = 1; trial.ratio <= GREATEST_RATIO; trial.ratio++) {
        for (trial.levels = 2; trial.levels <= MOST_LEVELS && fewest > budget; trial.levels++) {
            const bool is_allowed =
                (!levels.given || trial.levels == levels.value) &&
                (ratio.given ? trial.ratio == ratio.value : trial.ratio >= LEAST_RATIO) &&
                (levels.given || refinement_cell(&trial, 0) <= coarsest);
            const double cells = is_allowed ? cells_of(outline, &trial) : INFINITY;
            *best = cells < fewest ? trial : *best;
            fewest = fmin(fewest, cells);
        }
    }
    return fewest;
}

static bool find_refinement(const Outline *outline, double single_cell, Refinement *refinement) {
    const DomainSettings *domain = &outline->site->given->settings.domain;
    const double budget = budget_of(&outline->site->given->settings, true);
    const double coarsest = greatest_loss * single_cell;
    if (domain->cell > 0) {
        refinement->cell = domain->cell;
        return isfinite(find_levels(outline, budget, coarsest, refinement));
    }
    const bool is_asked_for = domain->levels.given;
    const Vec3 core = bounds_size(&refinement->focus.core);
    const double last = is_asked_for ? coarsest : single_cell / least_gain * (1 + 1e-6);
    refinement->cell = round_cell(
        fmin(refinement->focus.finest_cell, is_asked_for ? single_cell / LEAST_RATIO : INFINITY));
    for (; refinement->cell <= last; refinement->cell = next_round_cell(refinement->cell)) {
        const double columns = core.x * core.y / (refinement->cell * refinement->cell);
        if (columns * CELLS_OVER_GROUND <= budget &&
            find_levels(outline, budget, coarsest, refinement) <= budget) {
            return true;
        }
    }
    return false;
}

static void spend_the_rest(const Outline *outline, Refinement *refinement) {
    const double budget = budget_of(&outline->site->given->settings, true);
    const double greatest = refinement->ratio > 1 ? greatest_growth : 1;
    Refinement wider = *refinement;
    for (wider.growth *= growth_step;
         wider.growth <= greatest && cells_of(outline, &wider) <= budget;
         wider.growth *= growth_step) {
        *refinement = wider;
    }
}

/* What moves or emits belongs to one grid. */
static const Entity *find_active_entity(const BoundingBoxes *boxes) {
    for (const BoundingBox *box = boxes->at; box < boxes->at + boxes->count; box++) {
        if (box->entity->moves || box->entity->emitter.present) {
            return box->entity;
        }
    }
    return NULL;
}

/* Large eddies would lose their small ones at every boundary, so only `rans` is nested unasked. */
static bool is_wanted(const Settings *settings, const BoundingBoxes *boxes, double single_cell) {
    const DomainSettings *domain = &settings->domain;
    if (domain->levels.given) {
        return domain->levels.value > 1;
    }
    return settings->wind.turbulence == TURBULENCE_RANS && domain->size.dimensions != 2 &&
           !domain->section.present &&
           domain->boundaries.at[AXIS_Z][END_LOW].kind == BOUNDARY_WALL &&
           domain->cell < single_cell / least_gain * (1 + 1e-6) &&
           budget_of(settings, true) >= least_nested_budget && !find_active_entity(boxes);
}

flurry_status refinement_choose(const Site *site, const BoundingBoxes *boxes, const Bounds *domain,
                                double single_cell, Refinement *refinement, flurry_error *error) {
    const DomainSettings *given = &site->given->settings.domain;
    const Outline outline = {site, *domain};
    *refinement = (Refinement){.levels = 1};
    if (!is_wanted(&site->given->settings, boxes, single_cell)) {
        return FLURRY_OK;
    }
    const Entity *active = find_active_entity(boxes);
    if (active) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "domain.levels: %s %s, which it can do on one grid only; make this 1",
                    active->name, active->moves ? "moves" : "emits");
    }
    /* A grid that is turned cannot be cut to the domain, so it may not fit. */
    for (int aligned = given->align == ALIGN_AUTO && given->ratio.value != 1; aligned >= 0;
         aligned--) {
        Refinement trial = {.growth = 1, .focus = focus_find(site, boxes, domain, aligned)};
        if (!bounds_are_empty(&trial.focus.core) &&
            find_refinement(&outline, single_cell, &trial)) {
            spend_the_rest(&outline, &trial);
            *refinement = trial;
            return FLURRY_OK;
        }
    }
    return given->levels.given ? FAIL(error, FLURRY_BAD_INPUT,
                                      "domain.levels: %g grids do not fit within each other; they "
                                      "need a solid, a fence, a zone or a probe to lie round, and "
                                      "a domain and a budget that leave room for them",
                                      given->levels.value)
                               : FLURRY_OK;
}

void refinement_lay(Site *site, const Refinement *refinement) {
    const DomainSettings *domain = &site->scene.settings.domain;
    const Vec3 cells = vec3_scale(domain->size.length, 1 / domain->cell);
    const Vec3 size =
        vec3_scale(vec3(round(cells.x), round(cells.y), round(cells.z)), domain->cell);
    const Outline outline = {site, {domain->origin, vec3_add(domain->origin, size)}};
    site->nesting.finer_count = (size_t)refinement->levels - 1;
    lay_levels(&outline, refinement, site->nesting.finer);
}
