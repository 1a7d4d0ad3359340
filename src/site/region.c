#include "site/region.h"

/* In heights of an obstacle. A building's are those of the AIJ's guidelines for wind round
 * buildings (Tominaga and others, 2008). A fence's drifts reach further: 15 and 35 heights when it
 * is full. */
typedef struct Margins {
    double windward, lee;
} Margins;

static const Margins usual_margins[] = {[BULK_MARKER] = {0, 0},
                                        [BULK_FENCE] = {15, 35},
                                        [BULK_SOLID] = {5, 10},
                                        [BULK_GROUND] = {0, 0}};

/* Round a probe or a zone, as a share of its size. */
static const double marker_margin = 0.1;

Vec3 region_downwind(const WindSettings *wind) {
    const double from = wind->from + wind->north;
    return vec3(-sin_degrees(from), -cos_degrees(from), 0);
}

Region region_of_domain(const DomainSettings *domain) {
    const Vec3 corner =
        vec3(domain->origin.x,
             domain->size.dimensions == 3 || domain->section.present ? domain->origin.y : 0, 0);
    return (Region){transform_from_pose(corner, vec3(0, 0, domain->turn), vec3(1, 1, 1)),
                    {domain->size.length.x, domain->size.length.y}};
}

flurry_status region_refuse_off_terrain(const Terrain *terrain, const char *what,
                                        flurry_error *error) {
    const Bounds *land = &terrain->bounds;
    return FAIL(error, FLURRY_BAD_INPUT,
                "%s lies off the terrain, which covers x from %.1f to %.1f and y from %.1f to %.1f",
                what, land->low.x, land->high.x, land->low.y, land->high.y);
}

/* A storm's wind may come from any side. */
static void hold_with_margins(Bounds *plan, const Bulk *bulk, const Scene *scene, double share) {
    const WindSettings *wind = &scene->settings.wind;
    const Vec3 downwind = vec3_scale(region_downwind(wind), wind->speed > 0);
    const Margins *usual = &usual_margins[bulk->kind];
    const double least =
        bulk->kind == BULK_MARKER
            ? marker_margin * vec3_length(vec3_subtract(bulk->bounds.high, bulk->bounds.low))
            : 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        Vec3 corner = sign < 0 ? bulk->bounds.low : bulk->bounds.high;
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            const double leeward = scene->weather ? 1 : fmax(sign * downwind.at[axis], 0);
            const double heights = lerp(usual->windward, usual->lee, leeward);
            corner.at[axis] += sign * (least + share * heights * bulk->height);
        }
        bounds_hold(plan, corner);
    }
}

/* The terrain or, without one, the meshes that bring their own ground. */
static Bounds land_of(const Siting *siting, const Bulks *bulks) {
    Bounds land = bounds_empty();
    for (const Bulk *bulk = bulks->at; bulk < bulks->at + bulks->count; bulk++) {
        if (bulk->kind == BULK_GROUND) {
            bounds_hold(&land, bulk->bounds.low);
            bounds_hold(&land, bulk->bounds.high);
        }
    }
    return siting->terrain.entity ? siting->terrain.bounds : land;
}

static flurry_status plan_around(const Scene *scene, const Bulks *bulks, double margins,
                                 Bounds *plan, flurry_error *error) {
    const AroundSettings *around = &scene->settings.domain.around;
    Nearest nearest = {.wanted = around->entity};
    const Bulk *bulk = bulks->at;
    for (; bulk < bulks->at + bulks->count && !string_equal(bulk->entity->name, around->entity);
         bulk++) {
        nearest_offer(&nearest, bulk->entity->name);
    }
    if (bulk == bulks->at + bulks->count) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "domain.around.entity: no entity is named \"%s\"; the nearest is \"%s\"",
                    around->entity, nearest.name ? nearest.name : "");
    }
    if (around->radius == 0 && bulk->kind < BULK_FENCE) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "domain.around.radius: this key is needed, as %s is no solid or fence",
                    around->entity);
    }
    if (around->radius == 0) {
        hold_with_margins(plan, bulk, scene, margins);
        return FLURRY_OK;
    }
    const Vec3 centre = bulk->kind == BULK_NONE
                            ? bulk->entity->to_world.offset
                            : vec3_lerp(bulk->bounds.low, bulk->bounds.high, 0.5);
    const Vec3 reach = vec3(around->radius, around->radius, 0);
    *plan = (Bounds){vec3_subtract(centre, reach), vec3_add(centre, reach)};
    return FLURRY_OK;
}

static flurry_status plan_round_all(const Scene *scene, const Bulks *bulks, double margins,
                                    Bounds *plan, flurry_error *error) {
    bool has_obstacle = false;
    for (const Bulk *bulk = bulks->at; bulk < bulks->at + bulks->count; bulk++) {
        has_obstacle = has_obstacle || (bulk->kind >= BULK_FENCE && bulk->height > 0);
        if (bulk->kind != BULK_NONE) {
            hold_with_margins(plan, bulk, scene, margins);
        }
    }
    return has_obstacle ? FLURRY_OK
                        : FAIL(error, FLURRY_BAD_INPUT,
                               "domain.size: this key is needed, as there is no solid, fence or "
                               "terrain to fit the domain round");
}

/* The line is cut to the land, as Liang and Barsky cut one to a window. */
static flurry_status cut_section(const Siting *siting, const Bounds *land, Region *region,
                                 flurry_error *error) {
    const SectionSettings *section = &siting->scene.settings.domain.section;
    const Vec3 along = vec3_subtract(section->to, section->from);
    double start = 0;
    double end = 1;
    for (int axis = AXIS_X; siting->terrain.entity && axis <= AXIS_Y; axis++) {
        const double low = (land->low.at[axis] - section->from.at[axis]) / along.at[axis];
        const double high = (land->high.at[axis] - section->from.at[axis]) / along.at[axis];
        start = isnan(low) || isnan(high) ? start : fmax(start, fmin(low, high));
        end = isnan(low) || isnan(high) ? end : fmin(end, fmax(low, high));
    }
    if (!(start < end)) {
        return region_refuse_off_terrain(&siting->terrain, "domain.section: it", error);
    }
    const Vec3 turn = vec3(0, 0, atan2(along.y, along.x) * 180 / PI);
    *region = (Region){
        transform_from_pose(vec3_lerp(section->from, section->to, start), turn, vec3(1, 1, 1)),
        {(end - start) * vec3_length(along), 0}};
    return FLURRY_OK;
}

flurry_status region_choose(const Siting *siting, const Bulks *bulks, double margins,
                            Region *region, flurry_error *error) {
    const Scene *scene = &siting->scene;
    const DomainSettings *domain = &scene->settings.domain;
    const Bounds land = land_of(siting, bulks);
    if (domain->section.present) {
        return cut_section(siting, &land, region, error);
    }
    Bounds plan = bounds_empty();
    if (domain->around.present) {
        TRY(plan_around(scene, bulks, margins, &plan, error));
    } else if (siting->terrain.entity) {
        plan = land;
    } else {
        TRY(plan_round_all(scene, bulks, margins, &plan, error));
    }
    for (int axis = AXIS_X; !bounds_are_empty(&land) && axis <= AXIS_Y; axis++) {
        const double low = fmax(plan.low.at[axis], land.low.at[axis]);
        const double high = fmin(plan.high.at[axis], land.high.at[axis]);
        if (low < high) {
            plan.low.at[axis] = low;
            plan.high.at[axis] = high;
        } else if (siting->terrain.entity) {
            return region_refuse_off_terrain(&siting->terrain, "domain.around: its entity", error);
        }
    }
    *region =
        (Region){transform_from_pose(vec3(plan.low.x, plan.low.y, 0), vec3(0, 0, 0), vec3(1, 1, 1)),
                 {plan.high.x - plan.low.x, plan.high.y - plan.low.y}};
    return FLURRY_OK;
}
