#include "models/movers/movers.h"

/* A substep is no longer than this, and nothing moves more than that share of a skin in it. */
static const double longest_substep = 1.0 / 240;
static const double skin_crossed = 0.4;
static const double most_substeps = 4000;

/* Surfaces that differ by more cells than this, for each cell between them, are parted by a cliff.
 */
static const double steepest_surface = 1.5;

/* In cells. Under less, a body meets the solid itself. */
static const double least_snow = 1e-3;

static void meet_sides(Movers *movers, Body *body, Vec3 corner) {
    const GridShape *shape = movers->ground.shape;
    for (int axis = 0; axis < AXIS_COUNT; axis += shape->dimensions == 3 ? 1 : 2) {
        for (int end = 0; end < END_COUNT; end++) {
            const BoundaryKind kind = movers->ground.sides->at[axis][end].kind;
            const bool is_sky = kind == BOUNDARY_SKY && axis == AXIS_Z && end == END_HIGH;
            if (kind != BOUNDARY_OPEN && kind != BOUNDARY_NESTED && kind != BOUNDARY_PERIODIC &&
                !is_sky) {
                Vec3 point = corner;
                Vec3 normal = vec3(0, 0, 0);
                point.at[axis] = end * shape->size[axis] * shape->cell;
                normal.at[axis] = end ? -1 : 1;
                contacts_add_plane(&movers->contacts, body, corner, point, normal, false);
            }
        }
    }
}

static void meet_snow(Movers *movers, Mover *mover, Vec3 corner) {
    const Surroundings *round = &mover->surroundings;
    const double cell = movers->ground.shape->cell;
    const double spacing = round->patch.spacing;
    const double x = (corner.x / cell - 0.5 - round->patch.first[AXIS_X]) / spacing;
    const double y = (corner.y / cell - 0.5 - round->patch.first[AXIS_Y]) / spacing;
    const int west = (int)clamp(x, 0, PATCH_WIDTH - 2);
    const int south = (int)clamp(y, 0, PATCH_WIDTH - 2);
    const double east_share = clamp(x - west, 0, 1);
    const double north_share = clamp(y - south, 0, 1);
    const float(*near)[2] = &round->snow[west + south * PATCH_WIDTH];
    const float *nearest = near[(east_share > 0.5) + (north_share > 0.5) * PATCH_WIDTH];
    if (!(nearest[1] > least_snow)) {
        return;
    }
    double heights[4];
    for (int index = 0; index < 4; index++) {
        const double height = near[index % 2 + index / 2 * PATCH_WIDTH][0];
        heights[index] =
            fabs(height - nearest[0]) <= steepest_surface * spacing ? height : nearest[0];
    }
    const double south_height = lerp(heights[0], heights[1], east_share);
    const double north_height = lerp(heights[2], heights[3], east_share);
    const Vec3 upward = vec3(lerp(heights[0] - heights[1], heights[2] - heights[3], north_share),
                             south_height - north_height, spacing);
    const Vec3 point =
        vec3(corner.x, corner.y, cell * lerp(south_height, north_height, north_share));
    contacts_add_plane(&movers->contacts, &mover->body, corner, point, vec3_unit(upward), true);
}

/* `share` of the step has passed. */
static void meet_all(Movers *movers, Mover *mover, double share, double seconds) {
    Body *body = &mover->body;
    Vec3 corners[CORNER_COUNT];
    for (int index = body_corners(body, corners); index-- > 0;) {
        meet_sides(movers, body, corners[index]);
        if (mover->surroundings.patch.spacing > 0) {
            meet_snow(movers, mover, corners[index]);
        }
    }
    contacts_add_obstacle(&movers->contacts, body,
                          &(Obstacle){.bins = &movers->bins, .shift = transform_identity()});
    for (Mover *other = movers->at; other < movers->at + movers->count; other++) {
        if (other->is_body && other > mover) {
            contacts_add_pair(&movers->contacts, body, &other->body);
        } else if (other->bins.mesh) {
            const Obstacle obstacle = {
                &other->bins, transform_blend(&other->before, 1 - share, &other->shift, share),
                transform_blend(&other->before, -1 / seconds, &other->shift, 1 / seconds)};
            contacts_add_obstacle(&movers->contacts, body, &obstacle);
        }
    }
}

static double choose_substep(const Movers *movers, double seconds) {
    double fastest = 0;
    double thinnest = INFINITY;
    for (const Mover *mover = movers->at; mover < movers->at + movers->count; mover++) {
        const Body *body = &mover->body;
        if (mover->is_body) {
            fastest = fmax(fastest, vec3_length(body->velocity) +
                                        vec3_length(body->spin) * vec3_length(body->core));
            thinnest = fmin(thinnest, body->skin);
        } else if (mover->bins.mesh) {
            fastest =
                fmax(fastest, mover_greatest_move(mover, &mover->before, &mover->shift) / seconds);
        }
    }
    return fmax(fmin(longest_substep, skin_crossed * thinnest / fastest), seconds / most_substeps);
}

/* Its last place goes with it, so that it is not seen to cross the domain. */
static void wrap(Mover *mover, const GridShape *shape) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const double length = shape->size[axis] * shape->cell;
        const double jump =
            shape->periodic[axis] * length * floor(mover->body.frame.offset.at[axis] / length);
        mover->body.frame.offset.at[axis] -= jump;
        mover->before.offset.at[axis] -= jump;
    }
}

void movers_tumble(Movers *movers, double seconds) {
    Mover *end = movers->at + movers->count;
    for (double left = seconds; left > 0;) {
        const double substep = left / ceil(left / choose_substep(movers, seconds));
        for (Mover *mover = movers->at; mover < end; mover++) {
            if (mover->is_body) {
                body_accelerate(&mover->body, mover->surroundings.wind, substep);
                meet_all(movers, mover, 1 - left / seconds, seconds);
            }
        }
        contacts_resolve(&movers->contacts);
        for (Mover *mover = movers->at; mover < end; mover++) {
            if (mover->is_body) {
                body_move(&mover->body, substep);
            }
        }
        left -= substep;
    }
    for (Mover *mover = movers->at; mover < end; mover++) {
        if (mover->is_body) {
            wrap(mover, movers->ground.shape);
        }
    }
}
