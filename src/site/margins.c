#include "site/margins.h"

#include "base/array.h"
#include "site/budget.h"
#include "site/region.h"

/* A hill's wake reaches about this many of its heights. */
static const double relief_reach = 12;

/* The ground fades to level over so many times its height, so that it is no steeper than 0.3, on
 * which the wind stays attached. */
static const double fade_lengths = 5;

/* The outermost has so many times the relief of air over it, so that its top leaves no mark. */
static const double relief_headroom = 5;

/* A margin's plan is as wide as a cube of its cells, times this. */
static const double breadth = 1.15;
static const double section_breadth = 2; /* and in a section, as a square of them */

/* Each is so many times finer than the last, until the domain is at most so many times finer still.
 */
static const double ratio = 3;
static const double greatest_last_ratio = 4.5;
static const double least_last_ratio = 1.5;

/* In its own cells: from its sides and top to what lies within it; over its ground; and of level
 * ground along the outermost's sides. */
enum { CLEARANCE = 4, CELLS_OVER_GROUND = 10, LEVEL_CELLS = 2 };

/* A column's ground is the mean of this many heights squared. The land is surveyed at this many
 * along each side. */
enum { COLUMN_SAMPLES = 3, LAND_SAMPLES = 128 };

bool margins_are_wanted(const Site *site) {
    const Settings *settings = &site->scene.settings;
    const BoundarySettings *sides = &settings->domain.boundaries;
    enum { LEVEL_SIDES = (1 << END_COUNT * AXIS_Z) - 1 };
    return site->terrain.entity && site->terrain.bounds.high.z > site->terrain.bounds.low.z &&
           settings->wind.turbulence != TURBULENCE_NONE &&
           (settings->wind.speed > 0 || site->scene.weather) &&
           open_sides_of(sides) == LEVEL_SIDES &&
           sides->at[AXIS_Z][END_LOW].kind == BOUNDARY_WALL &&
           sides->at[AXIS_Z][END_HIGH].kind == BOUNDARY_SKY;
}

static bool is_section(const Site *site) {
    return site->scene.settings.domain.size.dimensions == 2;
}

/* Margins are laid out in a frame that is turned as the domain is. */
static Transform frame_of(const Site *site) {
    return transform_from_pose(vec3(0, 0, 0), vec3(0, 0, site->scene.settings.domain.turn),
                               vec3(1, 1, 1));
}

static Vec3 in_world(const Site *site, Vec3 point) {
    const Transform frame = frame_of(site);
    return transform_point(&frame, point);
}

static Bounds bounds_in_frame(const Site *site, const DomainSettings *grid) {
    const Transform frame = frame_of(site);
    const Transform back = transform_invert(&frame);
    Vec3 low = transform_point(&back, region_of_domain(grid).to_world.offset);
    low.z = grid->origin.z;
    return (Bounds){low, vec3_add(low, grid->size.length)};
}

/* A section stays a line. */
static Bounds widened(const Site *site, const Bounds *bounds, double margin) {
    const Vec3 widening = vec3(margin, is_section(site) ? 0 : margin, margin);
    return (Bounds){vec3_subtract(bounds->low, widening), vec3_add(bounds->high, widening)};
}

/* For a section, the part of its line that lies on the terrain. */
static Bounds terrain_in_frame(const Site *site, const Bounds *domain) {
    const Bounds *whole = &site->terrain.bounds;
    if (!is_section(site)) {
        return *whole;
    }
    const Vec3 start = in_world(site, vec3(0, domain->low.y, 0));
    const Vec3 along = in_world(site, vec3(1, 0, 0));
    Bounds line = {vec3(-INFINITY, domain->low.y, whole->low.z),
                   vec3(INFINITY, domain->low.y, whole->high.z)};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (fabs(along.at[axis]) > 1e-9) {
            const double first = (whole->low.at[axis] - start.at[axis]) / along.at[axis];
            const double last = (whole->high.at[axis] - start.at[axis]) / along.at[axis];
            line.low.x = fmax(line.low.x, fmin(first, last));
            line.high.x = fmin(line.high.x, fmax(first, last));
        }
    }
    return line;
}

static void measure_relief(const Site *site, Bounds *land) {
    const Vec3 size = bounds_size(land);
    Region region = {frame_of(site), {size.x, size.y}};
    region.to_world.offset = in_world(site, vec3(land->low.x, land->low.y, 0));
    region_sample_ground(&site->terrain, &region, fmax(size.x, size.y) / LAND_SAMPLES, &land->low.z,
                         &land->high.z);
}

/* The terrain within reach of the domain. The reach goes by the relief within it, so far mountains
 * are left out in turn. */
static Bounds find_land(const Site *site, const Bounds *domain) {
    enum { ROUNDS = 3 };
    Bounds land = terrain_in_frame(site, domain);
    for (int round = 0; round < ROUNDS; round++) {
        const Bounds reach = widened(site, domain, relief_reach * bounds_size(&land).z);
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            land.low.at[axis] =
                fmin(fmax(land.low.at[axis], reach.low.at[axis]), domain->low.at[axis]);
            land.high.at[axis] =
                fmax(fmin(land.high.at[axis], reach.high.at[axis]), domain->high.at[axis]);
        }
        measure_relief(site, &land);
    }
    return land;
}

/* To the mean height of the land's edge. */
static Fade find_fade(const Site *site, const Bounds *land) {
    static const int corners[] = {0, 1, 3, 2, 0};
    double sum = 0;
    double low = INFINITY;
    double high = -INFINITY;
    for (int sample = 0; sample < 4 * LAND_SAMPLES; sample++) {
        const int side = sample / LAND_SAMPLES;
        const double share = is_section(site) ? 0 : (double)(sample % LAND_SAMPLES) / LAND_SAMPLES;
        const Vec3 place =
            vec3_lerp(corner_of(land, corners[side]), corner_of(land, corners[side + 1]), share);
        const double height = terrain_height(&site->terrain, in_world(site, place));
        sum += height;
        low = fmin(low, height);
        high = fmax(high, height);
    }
    const double mean = sum / (4 * LAND_SAMPLES);
    return (Fade){*land, fade_lengths * fmax(high - mean, mean - low), mean};
}

static double faded_height(const Site *site, Vec3 point) {
    const Fade *fade = &site->nesting.fade;
    const Vec3 nearest = vec3(clamp(point.x, fade->land.low.x, fade->land.high.x),
                              clamp(point.y, fade->land.low.y, fade->land.high.y), point.z);
    const double share = fmin(vec3_length(vec3_subtract(point, nearest)) / fade->length, 1);
    return lerp(terrain_height(&site->terrain, in_world(site, nearest)), fade->height,
                share * share * (3 - 2 * share));
}

static double column_height(const Site *site, const DomainSettings *margin, int column, int row) {
    const Vec3 corner = bounds_in_frame(site, margin).low;
    double sum = 0;
    for (int y = 0; y < COLUMN_SAMPLES; y++) {
        for (int x = 0; x < COLUMN_SAMPLES; x++) {
            const Vec3 place = vec3(column + (x + 0.5) / COLUMN_SAMPLES,
                                    is_section(site) ? 0 : row + (y + 0.5) / COLUMN_SAMPLES, 0);
            sum += faded_height(site, vec3_add(corner, vec3_scale(place, margin->cell)));
        }
    }
    return sum / (COLUMN_SAMPLES * COLUMN_SAMPLES);
}

static int cells_along(const DomainSettings *margin, int axis) {
    return max_int((int)lround(margin->size.length.at[axis] / margin->cell), 1);
}

bool margins_make_ground(const Site *site, const DomainSettings *margin, HeightField *ground) {
    HeightField field = {.columns = cells_along(margin, AXIS_X),
                         .rows = cells_along(margin, AXIS_Y),
                         .to_world = transform_from_pose(
                             vec3(margin->origin.x, margin->origin.y, 0), vec3(0, 0, margin->turn),
                             vec3(margin->cell, margin->cell, 1))};
    field.from_world = transform_invert(&field.to_world);
    field.heights = array_new((size_t)field.columns * field.rows, sizeof *field.heights);
    for (int row = 0; field.heights && row < field.rows; row++) {
        for (int column = 0; column < field.columns; column++) {
            field.heights[(size_t)row * field.columns + column] =
                (float)column_height(site, margin, column, row);
        }
    }
    *ground = field;
    return field.heights != NULL;
}

/* On a lattice through the terrain's corner, so that its ground is the same wherever the domain is.
 */
static DomainSettings lay_plan(const Site *site, const Bounds *plan, double cell) {
    const DomainSettings *domain = &site->scene.settings.domain;
    const Vec3 corner = terrain_in_frame(site, plan).low;
    DomainSettings margin = {.present = true,
                             .size.dimensions = domain->size.dimensions,
                             .cell = cell,
                             .turn = domain->turn,
                             .section.present = domain->section.present,
                             .boundaries = site->given->settings.domain.boundaries};
    Vec3 low = vec3(0, plan->low.y, 0);
    for (int axis = AXIS_X; axis < domain->size.dimensions - 1; axis++) {
        const double first = floor((plan->low.at[axis] - corner.at[axis]) / cell);
        low.at[axis] = corner.at[axis] + first * cell;
        margin.size.length.at[axis] =
            cell * (ceil((plan->high.at[axis] - corner.at[axis]) / cell) - first);
    }
    margin.origin = in_world(site, low);
    return margin;
}

/* It reaches from under its ground, and that of the grid within it, to at least `top`. */
static void lay_height(const Site *site, DomainSettings *margin, const DomainSettings *inner,
                       double top) {
    const double cell = margin->cell;
    double low = INFINITY;
    for (int row = 0; row < cells_along(margin, AXIS_Y); row++) {
        for (int column = 0; column < cells_along(margin, AXIS_X); column++) {
            const double height = column_height(site, margin, column, row);
            low = fmin(low, height);
            top = fmax(top, height + CELLS_OVER_GROUND * cell);
        }
    }
    margin->origin.z = cell * floor(low / cell - 0.5);
    margin->size.length.z =
        cell * ceil((fmax(top, inner->origin.z + inner->size.length.z + CLEARANCE * cell) -
                     margin->origin.z) /
                    cell);
}

static double choose_outermost_cell(const Site *site, double cells, double finest) {
    const Fade *fade = &site->nesting.fade;
    const int dimensions = site->scene.settings.domain.size.dimensions;
    const Vec3 size = bounds_size(&fade->land);
    const double plan =
        (size.x + 2 * fade->length) * (is_section(site) ? 1 : size.y + 2 * fade->length);
    return round_cell(
        fmax(fmax(pow(plan * (1 + relief_headroom) * size.z / cells, 1.0 / dimensions),
                  pow(plan * (CELLS_OVER_GROUND + 2) / cells, 1.0 / (dimensions - 1))),
             finest));
}

/* Round the domain, and within the last margin. False if it would take more than twice its cells.
 */
static bool lay_next(const Site *site, double cells, const DomainSettings *last,
                     DomainSettings *next) {
    const double cell = last->cell / ratio;
    const Bounds domain = bounds_in_frame(site, &site->scene.settings.domain);
    const Vec3 centre = bounds_centre(&domain);
    const Bounds outer = bounds_in_frame(site, last);
    const Bounds limits = widened(site, &outer, -LEVEL_CELLS * last->cell);
    Bounds plan = widened(site, &domain, CLEARANCE * cell);
    const double across = is_section(site) ? section_breadth * sqrt(cells) : breadth * cbrt(cells);
    const Bounds usual = widened(site, &(Bounds){centre, centre}, across * cell / 2);
    bounds_hold(&plan, usual.low);
    bounds_hold(&plan, usual.high);
    plan = bounds_overlap(plan, &limits);
    *next = lay_plan(site, &plan, cell);
    nest_boundaries(&next->boundaries);
    return (double)cells_along(next, AXIS_X) * cells_along(next, AXIS_Y) * CELLS_OVER_GROUND <=
           2 * cells;
}

void margins_lay(Site *site) {
    DomainSettings *domain = &site->scene.settings.domain;
    Nesting *nesting = &site->nesting;
    DomainSettings *margins = nesting->margins;
    const Bounds bounds = bounds_in_frame(site, domain);
    const Bounds land = find_land(site, &bounds);
    const double cells = budget_of_margin(domain);
    nesting->fade = find_fade(site, &land);
    const double cell = choose_outermost_cell(site, cells, least_last_ratio * domain->cell);
    nesting->fade.length = fmax(nesting->fade.length, CLEARANCE * cell);
    const Bounds plan = widened(site, &land, nesting->fade.length + LEVEL_CELLS * cell);
    margins[0] = lay_plan(site, &plan, cell);

    size_t count = 1;
    while (count < MOST_MARGINS && margins[count - 1].cell > greatest_last_ratio * domain->cell &&
           lay_next(site, cells, &margins[count - 1], &margins[count])) {
        count++;
    }
    for (size_t index = count; index-- > 0;) {
        const double top = index ? -INFINITY : land.high.z + relief_headroom * bounds_size(&land).z;
        lay_height(site, &margins[index], index + 1 < count ? &margins[index + 1] : domain, top);
    }
    nesting->margin_count = count;
    nest_boundaries(&domain->boundaries);
}
