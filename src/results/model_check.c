#include "results/model_check.h"

#include "base/array.h"
#include "base/path.h"
#include "site/georeference.h"

#include <string.h>

static const char *const authorities[] = {
    [ASSUMED] = "assumed", [SAID_BY_FILE] = "file", [SAID_BY_SCENE] = "scene"};
static const char *const reasons[] = {[ASSUMED] = "assumed",
                                      [SAID_BY_FILE] = "as the file says",
                                      [SAID_BY_SCENE] = "as the scene says"};

static Label unit_name(double metres) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"m", 1},       {"cm", 0.01},   {"mm", 0.001},
                 {"ft", 0.3048}, {"in", 0.0254}, {"US survey ft", 1200.0 / 3937}};
    for (size_t index = 0; index < COUNT_OF(units); index++) {
        if (fabs(metres / units[index].metres - 1) < 1e-6) {
            return label_format("%s", units[index].name);
        }
    }
    return label_format("units of %.6g m", metres);
}

static Label up_name(const FileFrame *frame) {
    const double *up = frame->axes[AXIS_Z];
    const int axis = fabs(up[AXIS_X]) > 0.5 ? AXIS_X : fabs(up[AXIS_Y]) > 0.5 ? AXIS_Y : AXIS_Z;
    return label_format("%s%c", up[axis] < 0 ? "-" : "", "xyz"[axis]);
}

/* Degrees anticlockwise, by which its file turned an entity. */
static double turn_of(const Site *site, size_t index) {
    const Vec3 given = site->given->entities[index].to_world.columns[AXIS_X];
    const Vec3 placed = site->scene.entities[index].to_world.columns[AXIS_X];
    const double sine = vec3_cross(given, placed).z;
    return round(1e4 * atan2(sine, given.x * placed.x + given.y * placed.y) * 180 / PI) / 1e4 + 0.0;
}

static void append_map(Text *report, const TownFacts *town) {
    if (!town->source_name || !town->system_name) {
        text_append(report, "no coordinate system, so on the site's map");
    } else if (string_equal(town->source_name, town->system_name)) {
        text_append(report, "in %s", town->source_name);
    } else {
        text_append(report, "from %s to %s", town->source_name, town->system_name);
    }
}

static void append_town(Text *report, const CachedMesh *cached) {
    const TownFacts *town = &cached->town;
    text_append(report, "%zu building%s up to %.3g m high, ", town->buildings,
                town->buildings == 1 ? "" : "s", town->tallest);
    append_map(report, town);
    if (town->off_terrain > 0) {
        text_append(report, "; %zu more are off the terrain", town->off_terrain);
    }
    text_append(report, "\n          heights");
    if (*town->height_field.text) {
        text_append(report, " from \"%s\",", town->height_field.text);
    }
    text_append(report, " in %s (%s)", unit_name(cached->frame.unit).text,
                reasons[cached->unit_source]);
    if (town->by_storeys > 0) {
        text_append(report, "; %zu from their storeys", town->by_storeys);
    }
    if (town->by_default > 0) {
        text_append(report, "; %zu at %.3g m for want of one", town->by_default,
                    town->default_height);
    }
}

static void append_bearing(Text *report, const Site *site, size_t index, const CachedMesh *cached) {
    const FileFrame *frame = &cached->frame;
    const double turn = turn_of(site, index);
    if (georeference_places(&site->given->entities[index], cached)) {
        text_append(report, "\n          placed by its map conversion, ");
        append_map(report, &cached->town);
    } else if (frame->has_map) {
        text_append(report, "\n          the scene places it, and not its map conversion");
    } else if (frame->has_north) {
        text_append(report, "\n          its true north is %.4g degrees %s of its y axis",
                    fabs(frame->north), frame->north < 0 ? "anticlockwise" : "clockwise");
    } else {
        text_append(report, ", no north of its own");
        return;
    }
    text_append(report, turn == 0 ? "; not turned" : "; turned %.4g degrees %s", fabs(turn),
                turn > 0 ? "anticlockwise" : "clockwise");
}

/* A forest of one model is told of once. */
static bool is_first_of_its_model(const Site *site, size_t index, const CachedMesh *cached) {
    return index == 0 || mesh_cache_find(&site->meshes, &site->scene.entities[index - 1]) != cached;
}

void model_check_text(Text *report, const Site *site, size_t index) {
    const Entity *entity = &site->scene.entities[index];
    const CachedMesh *cached = mesh_cache_find(&site->meshes, entity);
    if (!cached || !is_first_of_its_model(site, index, cached)) {
        return;
    }
    text_append(report, "          %s: ", path_name(entity->mesh.file));
    if (cached->town.buildings > 0) {
        append_town(report, cached);
    } else {
        text_append(report, "in %s (%s), %s up (%s)", unit_name(cached->frame.unit).text,
                    reasons[cached->unit_source], up_name(&cached->frame).text,
                    reasons[cached->up_source]);
        append_bearing(report, site, index, cached);
    }
    text_append(report, "\n");
}

static json_t *faults_of(const CachedMesh *cached) {
    json_t *faults = json_array();
    for (const char *line = text_string(&cached->faults); *line; line = strchr(line, '\n') + 1) {
        json_array_append_new(faults, json_stringn(line, strcspn(line, "\n")));
    }
    return faults;
}

json_t *model_check_json(const Site *site, size_t index) {
    const CachedMesh *cached = mesh_cache_find(&site->meshes, &site->scene.entities[index]);
    if (!cached) {
        return NULL;
    }
    const TownFacts *town = &cached->town;
    json_t *model =
        json_pack("{sf ss ss ss so? sf sb so? so}", "unit", cached->frame.unit, "unit_from",
                  authorities[cached->unit_source], "up", up_name(&cached->frame).text, "up_from",
                  authorities[cached->up_source], "north",
                  cached->frame.has_north ? json_real(cached->frame.north) : NULL, "turn",
                  turn_of(site, index), "placed_by_file",
                  georeference_places(&site->given->entities[index], cached), "coordinate_system",
                  json_string(town->source_name), "faults", faults_of(cached));
    if (town->buildings > 0) {
        json_object_update_new(
            model, json_pack("{sI sI sf so? sI sI}", "buildings", (json_int_t)town->buildings,
                             "off_terrain", (json_int_t)town->off_terrain, "tallest", town->tallest,
                             "height_field",
                             *town->height_field.text ? json_string(town->height_field.text) : NULL,
                             "by_storeys", (json_int_t)town->by_storeys, "by_default",
                             (json_int_t)town->by_default));
    }
    return model;
}

void terrain_check_text(Text *report, const Terrain *terrain) {
    const TerrainComponent *given = &terrain->entity->terrain;
    if (given->size.x > 0) {
        return;
    }
    text_append(report, "          heights in %s (%s)", unit_name(terrain->map.height_unit).text,
                reasons[terrain->unit_source]);
    if (given->file.count > 1) {
        text_append(report, ", from %zu tiles", given->file.count);
    } else if (terrain->map.scattered_points > 0) {
        text_append(report, ", between %zu scattered points", terrain->map.scattered_points);
    }
    text_append(report, "\n");
}

json_t *terrain_check_json(const Terrain *terrain) {
    return json_pack("{sf ss sI sI}", "unit", terrain->map.height_unit, "unit_from",
                     authorities[terrain->unit_source], "tiles",
                     (json_int_t)terrain->entity->terrain.file.count, "scattered_points",
                     (json_int_t)terrain->map.scattered_points);
}
