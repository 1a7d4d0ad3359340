#include "io/model/cityjson.h"

#include "base/array.h"
#include "base/encoding.h"
#include "base/limits.h"
#include "io/model/town.h"
#include "io/numbers.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_BOUNDARY = 5, MATRIX_SIDE = 4 };

typedef struct City {
    Town town;
    Exclusions *exclusions;
    const json_t *root;
    Transform to_map; /* from the numbers in a list of vertices */
    bool is_open;

    /* Of the document or the feature in hand. */
    json_t *objects;
    const json_t *vertices;
    const char *id;
    flurry_error *error;
} City;

/* A list of vertices, and the way from it to the map. */
typedef struct Vertices {
    const json_t *list;
    Transform to_map;
} Vertices;

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool read_vector(const json_t *value, Vec3 *vector) {
    bool is_read = json_array_size(value) == AXIS_COUNT;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        is_read = is_read && json_is_number(json_array_get(value, axis));
        vector->at[axis] = json_number_value(json_array_get(value, axis));
    }
    return is_read;
}

static flurry_status refuse(const City *city, const char *cause) {
    return FAIL(city->error, FLURRY_BAD_INPUT, "%s: CityObjects.%.100s: %s",
                city->town.request->path, city->id, cause);
}

static flurry_status read_vertex(const City *city, const Vertices *vertices, const json_t *index,
                                 Vec3 *point) {
    const double number = json_is_number(index) ? json_number_value(index) : -1;
    if (!(number >= 0 && number < (double)json_array_size(vertices->list)) ||
        number != floor(number) ||
        !read_vector(json_array_get(vertices->list, (size_t)number), point)) {
        return refuse(city, "its boundaries name a vertex that the file does not have");
    }
    *point = transform_point(&vertices->to_map, *point);
    return FLURRY_OK;
}

static flurry_status add_surface(City *city, const Vertices *vertices, const json_t *rings) {
    const double unit = city->town.model->frame.unit;
    for (size_t ring = 0; ring < json_array_size(rings); ring++) {
        const json_t *indices = json_array_get(rings, ring);
        for (size_t at = 0; at < json_array_size(indices); at++) {
            Vec3 point;
            TRY(read_vertex(city, vertices, json_array_get(indices, at), &point));
            town_add_point(&city->town, vec3(point.x, point.y, unit * point.z));
        }
        town_end_ring(&city->town);
    }
    town_end_polygon(&city->town);
    return city->town.count > (size_t)3 * MOST_FILE_TRIANGLES
               ? refuse(city, "it has more corners than a mesh may have; simplify it")
               : FLURRY_OK;
}

/* Solids, shells and surfaces are lists of each other, and a surface is a list of rings. */
static flurry_status add_boundaries(City *city, const Vertices *vertices, const json_t *list,
                                    int depth) {
    if (json_is_number(json_array_get(json_array_get(list, 0), 0))) {
        return add_surface(city, vertices, list);
    }
    for (size_t index = 0; depth < DEEPEST_BOUNDARY && index < json_array_size(list); index++) {
        TRY(add_boundaries(city, vertices, json_array_get(list, index), depth + 1));
    }
    return FLURRY_OK;
}

/* An instance stands for its template. */
static const json_t *shape_of(const City *city, const json_t *geometry) {
    const json_t *number = json_object_get(geometry, "template");
    const json_t *all = json_object_get(city->root, "geometry-templates");
    return number ? json_array_get(json_object_get(all, "templates"),
                                   (size_t)json_integer_value(number))
                  : geometry;
}

static flurry_status add_geometry(City *city, const json_t *geometry) {
    const json_t *shape = shape_of(city, geometry);
    Vertices vertices = {city->vertices, city->to_map};
    if (shape != geometry) {
        const json_t *matrix = json_object_get(geometry, "transformationMatrix");
        Vec3 origin;
        TRY(read_vertex(city, &vertices, json_array_get(json_object_get(geometry, "boundaries"), 0),
                        &origin));
        for (size_t row = 0; row < AXIS_COUNT; row++) {
            for (size_t column = 0; column < MATRIX_SIDE; column++) {
                const double term =
                    json_number_value(json_array_get(matrix, MATRIX_SIDE * row + column));
                if (column < AXIS_COUNT) {
                    vertices.to_map.columns[column].at[row] = term;
                } else {
                    vertices.to_map.offset.at[row] = origin.at[row] + term;
                }
            }
        }
        vertices.list = json_object_get(json_object_get(city->root, "geometry-templates"),
                                        "vertices-templates");
    }
    return add_boundaries(city, &vertices, json_object_get(shape, "boundaries"), 0);
}

/* Level 0 is a plan, and no solid. */
static double level_of_detail(const City *city, const json_t *geometry) {
    const json_t *shape = shape_of(city, geometry);
    const char *type = text_at(shape, "type");
    double level = json_number_value(json_object_get(shape, "lod"));
    number_parse(text_at(shape, "lod"), &level);
    return !strstr(type, "Solid") && !strstr(type, "Surface") ? 0
           : json_object_get(shape, "lod")                    ? level
                                                              : 1;
}

static bool is_built(const char *type) {
    static const char *const inner[] = {"Room", "Furniture", "Storey", "Unit", "IntBuilding"};
    bool built = strstr(type, "Building") || strstr(type, "Bridge") ||
                 string_equal(type, "OtherConstruction") || string_equal(type, "GenericCityObject");
    for (size_t index = 0; index < COUNT_OF(inner); index++) {
        built = built && !strstr(type, inner[index]);
    }
    return built;
}

static flurry_status add_finest(City *city, const json_t *geometries) {
    double finest = 1;
    for (size_t index = 0; index < json_array_size(geometries); index++) {
        finest = fmax(finest, level_of_detail(city, json_array_get(geometries, index)));
    }
    for (size_t index = 0; index < json_array_size(geometries); index++) {
        const json_t *geometry = json_array_get(geometries, index);
        TRY(level_of_detail(city, geometry) == finest ? add_geometry(city, geometry) : FLURRY_OK);
    }
    return FLURRY_OK;
}

/* With its parts. Each object is emptied as it is taken, so none is taken twice. */
static flurry_status add_object(City *city, const char *id, bool dropped, int depth) {
    json_t *object = json_object_get(city->objects, id);
    const char *type = text_at(object, "type");
    json_t *children = json_incref(json_object_get(object, "children"));
    flurry_status status = FLURRY_OK;
    city->id = id;
    if (*type) {
        dropped = exclusions_match(city->exclusions, id) || dropped;
        dropped = exclusions_match(city->exclusions, type) || dropped;
    }
    if (is_built(type)) {
        exclusions_list(city->exclusions, id);
        status = dropped ? FLURRY_OK : add_finest(city, json_object_get(object, "geometry"));
    }
    json_object_clear(object);
    for (size_t index = 0; !status && depth < DEEPEST_FAMILY && index < json_array_size(children);
         index++) {
        const char *child = json_string_value(json_array_get(children, index));
        status = add_object(city, child ? child : "", dropped, depth + 1);
    }
    json_decref(children);
    return status;
}

/* As a URL or a URN, which ends with EPSG's code. Of a pair of codes, the first is the plan's. */
static Label system_of(const json_t *root) {
    const char *name = text_at(json_object_get(root, "metadata"), "referenceSystem");
    Label system = {""};
    const char *at = strstr(name, "EPSG");
    for (int codes = 0; at && *at && codes < 2;) {
        const size_t digits = strspn(at, "0123456789");
        if (digits >= 4 && digits < 8) {
            system =
                label_format("%s%s%.*s", system.text, codes++ ? "+" : "EPSG:", (int)digits, at);
        }
        at += digits ? digits : 1;
    }
    return system;
}

static flurry_status open_town(City *city) {
    const TownRequest *site = &city->town.request->town;
    const Reprojection *reprojection = &city->town.reprojection;
    const Label system = system_of(city->root);
    Vec3 sample;
    read_vector(json_array_get(city->vertices, 0), &sample);
    city->is_open = true;
    TRY(town_open(&city->town, *system.text ? system.text : NULL,
                  transform_point(&city->to_map, sample), city->error));
    city->town.model->frame.unit = site->height_unit > 0           ? site->height_unit
                                   : reprojection->height_unit > 0 ? reprojection->height_unit
                                   : reprojection->map_unit > 0    ? reprojection->map_unit
                                                                   : 1;
    city->town.model->town.states_unit = reprojection->height_unit > 0;
    if (!reprojection->to && site->height_unit > 0) {
        const double unit = site->height_unit;
        const Transform scaled =
            transform_from_pose(vec3(0, 0, 0), vec3(0, 0, 0), vec3(unit, unit, 1));
        city->to_map = transform_compose(&scaled, &city->to_map);
    }
    return FLURRY_OK;
}

static bool has_parent(const City *city, const json_t *object) {
    const char *id = json_string_value(json_array_get(json_object_get(object, "parents"), 0));
    return id && is_built(text_at(json_object_get(city->objects, id), "type"));
}

/* A building goes with its parts. Parts that no building lists come last, each on its own. */
static flurry_status add_objects(City *city, const json_t *document) {
    city->objects = json_object_get(document, "CityObjects");
    city->vertices = json_object_get(document, "vertices");
    if (!json_is_object(city->objects) || !json_is_array(city->vertices)) {
        return FAIL(city->error, FLURRY_BAD_INPUT,
                    "%s: it is not CityJSON, which has \"CityObjects\" and \"vertices\"",
                    city->town.request->path);
    }
    if (json_object_size(city->objects) > 0 && !city->is_open) {
        TRY(open_town(city));
    }
    for (int pass = 0; pass < 2; pass++) {
        const char *id;
        json_t *object;
        json_object_foreach(city->objects, id, object) {
            if (is_built(text_at(object, "type")) && (pass > 0 || !has_parent(city, object))) {
                TRY(add_object(city, id, false, 0));
                TRY(town_build(&city->town, id, city->error));
            }
        }
    }
    return FLURRY_OK;
}

static flurry_status read_transform(City *city) {
    const json_t *transform = json_object_get(city->root, "transform");
    Vec3 scale = vec3(1, 1, 1);
    Vec3 translate = vec3(0, 0, 0);
    if (transform && (!read_vector(json_object_get(transform, "scale"), &scale) ||
                      !read_vector(json_object_get(transform, "translate"), &translate))) {
        return FAIL(city->error, FLURRY_BAD_INPUT,
                    "%s: transform: it needs a \"scale\" and a \"translate\" of three numbers",
                    city->town.request->path);
    }
    city->to_map = transform_from_pose(translate, vec3(0, 0, 0), scale);
    return FLURRY_OK;
}

static size_t lines_in(const char *text, size_t bytes) {
    size_t lines = 0;
    while (bytes-- > 0) {
        lines += text[bytes] == '\n';
    }
    return lines;
}

/* A sequence is a document with no objects, and then a feature on each line. */
static flurry_status read_documents(City *city, const Text *text, json_t **root) {
    static const char between[] = " \t\r\n\x1A\x1E";
    const char *start = text_string(text);
    for (size_t at = strspn(start, between); at < text->length; at += strspn(start + at, between)) {
        json_error_t cause;
        json_t *document =
            json_loadb(start + at, text->length - at, JSON_DISABLE_EOF_CHECK, &cause);
        if (!document) {
            return FAIL(city->error, FLURRY_BAD_INPUT, "%s:%zu: it is cut short, or not JSON: %s",
                        city->town.request->path, lines_in(start, at) + (size_t)cause.line,
                        cause.text);
        }
        flurry_status status = FLURRY_OK;
        if (!*root) {
            city->root = *root = json_incref(document);
            status = read_transform(city);
        }
        status = status ? status : add_objects(city, document);
        json_decref(document);
        TRY(status);
        at += (size_t)cause.position;
    }
    return FLURRY_OK;
}

flurry_status cityjson_read(const ModelRequest *request, Exclusions *exclusions, Model *model,
                            flurry_error *error) {
    City city = {{request, .model = model}, exclusions, .error = error};
    Text text = {0};
    json_t *root = NULL;
    flurry_status status = file_read_text(request->path, MOST_TOWN_BYTES, &text, error);
    status = status ? status : read_documents(&city, &text, &root);
    json_decref(root);
    text_free(&text);
    status = town_close(&city.town, status, error);
    if (!status && !model->town.buildings && !request->excluded_count && !model->faults.length) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: it holds no building, bridge or other construction of LoD 1 or finer",
                    request->path);
    }
    return status;
}
