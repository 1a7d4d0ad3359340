#include "io/model/town.h"

#include "base/array.h"
#include "base/limits.h"
#include "base/path.h"
#include "geometry/polygons.h"
#include "geometry/skirts.h"
#include "io/mesh_file.h"

#include <stdlib.h>

/* In metres: how far walls go under the lowest ground at their corners, for the dips between. */
static const double footing_depth = 0.5;

/* In metres. No map is so large. */
static const double farthest = 1e9;

/* Stands for the lowest base of all, until that is known. */
static const float unknown_level = -1e6F;

/* In metres: buildings whose bases differ by more are not on level land. */
static const double most_relief = 5;

static char *copy_of(const char *text) {
    return text ? string_format("%s", text) : NULL;
}

flurry_status town_open(Town *town, const char *system, Vec3 sample, flurry_error *error) {
    const TownRequest *site = &town->request->town;
    town->refused = town->bases = bounds_empty();
    town->model->frame = (FileFrame){.unit = 1, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    system = site->stated_system ? site->stated_system : system;
    const flurry_status status =
        system ? reprojection_open(&town->reprojection, system, site->site_system, sample, error)
               : FLURRY_OK;
    if (status) {
        error_prefix(error, "%s", town->request->path);
    }
    TownFacts *facts = &town->model->town;
    facts->system = copy_of(town->reprojection.to);
    facts->system_name = copy_of(town->reprojection.to_name);
    facts->source_name = copy_of(town->reprojection.from_name);
    return status;
}

void town_add_point(Town *town, Vec3 point) {
    town->failed = town->failed || !ARRAY_RESERVE(town->points, town->capacity, town->count + 1);
    if (!town->failed) {
        town->points[town->count++] = point;
    }
}

static void note_end(Town *town, Indices *ends, size_t end) {
    town->failed = town->failed || !ARRAY_RESERVE(ends->at, ends->capacity, ends->count + 1);
    if (!town->failed && end > (ends->count ? ends->at[ends->count - 1] : 0)) {
        ends->at[ends->count++] = end;
    }
}

void town_end_ring(Town *town) {
    note_end(town, &town->rings, town->count);
}

void town_end_polygon(Town *town) {
    note_end(town, &town->polygons, town->rings.count);
}

static Polygon polygon_of(const Town *town, size_t index) {
    const size_t ring = index ? town->polygons.at[index - 1] : 0;
    return (Polygon){town->points, town->rings.at + ring, town->polygons.at[index] - ring,
                     ring ? town->rings.at[ring - 1] : 0};
}

static bool is_on(const HeightField *ground, Vec3 point) {
    const Vec3 pixel = transform_point(&ground->from_world, point);
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x <= ground->columns && pixel.y <= ground->rows;
}

/* Where the building in hand is to stand. */
typedef struct Stand {
    Bounds bounds;
    double ground;  /* the mean under its corners */
    double footing; /* how far down its walls go */
} Stand;

/* Reprojects it, and says whether it is to be built. */
static bool survey(Town *town, const char *name, Stand *stand) {
    const HeightField *ground = town->request->town.ground;
    *stand = (Stand){bounds_empty(), .footing = INFINITY};
    for (size_t index = 0; index < town->polygons.count; index++) {
        const Polygon polygon = polygon_of(town, index);
        if (polygon.ends[polygon.ring_count - 1] - polygon.first > MOST_POLYGON_CORNERS) {
            model_add_fault(
                town->model, name,
                label_format("is left out: it has over %d corners", MOST_POLYGON_CORNERS).text);
            return false;
        }
    }
    for (size_t index = 0; index < town->count; index++) {
        Vec3 *point = &town->points[index];
        *point = reprojection_apply(&town->reprojection, *point);
        if (!(vec3_length(*point) < farthest)) {
            model_add_fault(town->model, name, "is left out: it has no place on the site's map");
            return false;
        }
        const double level = ground ? height_field_at(ground, *point) : 0;
        bounds_hold(&stand->bounds, *point);
        stand->ground += level / (double)town->count;
        stand->footing = fmin(stand->footing, ground ? level - footing_depth : 0);
    }
    if (town->count > 0 && ground && !is_on(ground, bounds_centre(&stand->bounds))) {
        town->model->town.off_terrain++;
        bounds_hold(&town->refused, bounds_centre(&stand->bounds));
        return false;
    }
    return town->count > 0;
}

/* From the map to the model's anchor. */
static void shift(Town *town, const Stand *stand, double rise) {
    Model *model = town->model;
    if (model->mesh.vertex_count == 0) {
        model->anchor = vec3(round(stand->bounds.low.x), round(stand->bounds.low.y), 0);
    }
    for (Vec3 *point = town->points; point < town->points + town->count; point++) {
        *point = vec3_add(vec3_subtract(*point, model->anchor), vec3(0, 0, rise));
    }
}

static flurry_status end_building(Town *town, size_t first, double height, flurry_error *error) {
    Model *model = town->model;
    mesh_paint(&model->mesh, town->request->plain);
    if (model->mesh.triangle_count > first) {
        model->town.buildings++;
        model->town.tallest = fmax(model->town.tallest, height);
    }
    town->count = town->rings.count = town->polygons.count = 0;
    if (town->failed || model->mesh.failed) {
        return FAIL_MEMORY(error);
    }
    if (model->town.buildings > MOST_BUILDINGS) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: a site may have at most %d buildings from one file; cut it out, as with "
                    "ogr2ogr -spat",
                    town->request->path, MOST_BUILDINGS);
    }
    return mesh_file_check_count(town->request->path, model->mesh.triangle_count, error);
}

/* So that an outline runs anticlockwise, and a hole the other way. */
static void wind_ring(Town *town, const Polygon *polygon, size_t ring) {
    if ((polygon_ring_area(polygon, ring).z < 0) == (ring == 0)) {
        Vec3 *low = town->points + (ring ? polygon->ends[ring - 1] : polygon->first);
        for (Vec3 *high = town->points + polygon->ends[ring] - 1; low < high; low++, high--) {
            const Vec3 kept = *low;
            *low = *high;
            *high = kept;
        }
    }
}

static void add_walls(Mesh *mesh, const Vec3 *ring, size_t count, double bottom) {
    for (size_t index = 0; index < count; index++) {
        const Vec3 from = ring[index];
        const Vec3 to = ring[(index + 1) % count];
        if (from.x != to.x || from.y != to.y) {
            const uint32_t first = mesh_add_vertex(mesh, from);
            mesh_add_vertex(mesh, vec3(from.x, from.y, bottom));
            mesh_add_vertex(mesh, vec3(to.x, to.y, bottom));
            mesh_add_vertex(mesh, to);
            mesh_add_triangle(mesh, first, first + 1, first + 2);
            mesh_add_triangle(mesh, first, first + 2, first + 3);
        }
    }
}

/* The roof, the walls, and a floor that is the roof turned over. */
static void add_prism(Town *town, const Polygon *plan, double bottom) {
    Mesh *mesh = &town->model->mesh;
    const size_t first = mesh->triangle_count;
    for (size_t ring = 0; ring < plan->ring_count; ring++) {
        wind_ring(town, plan, ring);
    }
    polygon_fill(plan, mesh);
    const size_t end = mesh->triangle_count;
    for (size_t triangle = first; triangle < end; triangle++) {
        const uint32_t under = (uint32_t)mesh->vertex_count;
        for (int corner = 0; corner < 3; corner++) {
            const Vec3 above = mesh_corner(mesh, triangle, corner);
            mesh_add_vertex(mesh, vec3(above.x, above.y, bottom));
        }
        mesh_add_triangle(mesh, under, under + 2, under + 1);
    }
    for (size_t ring = 0, start = plan->first; end > first && ring < plan->ring_count; ring++) {
        add_walls(mesh, town->points + start, plan->ends[ring] - start, bottom);
        start = plan->ends[ring];
    }
}

flurry_status town_extrude(Town *town, const char *name, double height, flurry_error *error) {
    const size_t first = town->model->mesh.triangle_count;
    Stand stand;
    if (!town->failed && survey(town, name, &stand)) {
        shift(town, &stand, stand.ground + height);
        for (size_t index = 0; index < town->polygons.count; index++) {
            const Polygon plan = polygon_of(town, index);
            add_prism(town, &plan, stand.footing);
        }
        if (town->model->mesh.triangle_count == first) {
            model_add_fault(town->model, name, "is left out: its outline has no area");
        }
    }
    return end_building(town, first, height, error);
}

flurry_status town_build(Town *town, const char *name, flurry_error *error) {
    const TownRequest *site = &town->request->town;
    Mesh *mesh = &town->model->mesh;
    const size_t first = mesh->triangle_count;
    Stand stand = {0};
    if (!town->failed && survey(town, name, &stand)) {
        const double rise = site->on_ground ? stand.ground - stand.bounds.low.z : 0;
        const double base = stand.bounds.low.z + rise;
        shift(town, &stand, rise);
        for (size_t index = 0; index < town->polygons.count; index++) {
            const Polygon face = polygon_of(town, index);
            polygon_fill(&face, mesh);
        }
        mesh_paint(mesh, town->request->plain);
        if (!site->ground && !site->on_ground) {
            bounds_hold(&town->bases, stand.bounds.low);
            stand.footing = unknown_level;
        }
        skirt_add_footing(mesh, first, base, stand.footing);
    }
    return end_building(town, first, stand.bounds.high.z - stand.bounds.low.z, error);
}

static flurry_status refuse_off_terrain(const Town *town, flurry_error *error) {
    const TownRequest *site = &town->request->town;
    const Bounds land = height_field_bounds(site->ground);
    const Vec3 middle = bounds_centre(&town->refused);
    return FAIL(error, FLURRY_BAD_INPUT,
                "%s: none of its buildings is on the terrain: they lie round (%.8g, %.8g), and it "
                "has x %.8g to %.8g, y %.8g to %.8g%s",
                town->request->path, middle.x, middle.y, land.low.x, land.high.x, land.low.y,
                land.high.y,
                !site->site_system       ? "; terrain.coordinate_system can name its map"
                : !town->reprojection.to ? "; mesh.coordinate_system can name their map"
                                         : "");
}

/* With no terrain, the ground is level with the lowest of the buildings that have an altitude. */
static void level_footings(const Town *town) {
    Model *model = town->model;
    model->town.has_altitude = true;
    for (size_t vertex = 0; vertex < model->mesh.vertex_count; vertex++) {
        float *z = &model->mesh.positions[vertex][AXIS_Z];
        *z = *z == unknown_level ? (float)town->bases.low.z : *z;
    }
    if (town->bases.high.z - town->bases.low.z > most_relief) {
        notify(town->request->notifier, FLURRY_NOTICE_WARNING,
               "%s: its buildings stand at %.1f to %.1f m, and with no terrain their walls go down "
               "to the lowest; \"on_ground\": true stands each on level ground",
               path_name(town->request->path), town->bases.low.z, town->bases.high.z);
    }
}

flurry_status town_close(Town *town, flurry_status status, flurry_error *error) {
    if (!status && town->model->town.buildings > 0 && !bounds_are_empty(&town->bases)) {
        level_footings(town);
    }
    if (!status && town->model->town.buildings == 0 && town->model->town.off_terrain > 0) {
        status = refuse_off_terrain(town, error);
    }
    reprojection_close(&town->reprojection);
    free(town->points);
    free(town->rings.at);
    free(town->polygons.at);
    return status;
}
