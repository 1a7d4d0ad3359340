#include "io/mesh_reader.h"

#include "base/array.h"
#include "base/file.h"
#include "io/mesh_file.h"
#include "io/part_names.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NODE = 1000, MOST_PARTS_LISTED = 12 };

/* Assimp could flatten the nodes itself, but in single precision, and their names would be lost. */
typedef struct Walk {
    const ModelRequest *request;
    const struct aiScene *scene;
    Model *model;
    bool *matched; /* an excluded name */
    Text parts;    /* the first few names, for a message */
    int listed;
    const char *fault;
} Walk;

static bool has_extension(const char *path, const char *const *extensions) {
    while (*extensions && !string_equal_any_case(path_extension(path), *extensions)) {
        extensions++;
    }
    return *extensions != NULL;
}

bool mesh_format_has_y_up(const char *path) {
    /* The others either say which way is up, and Assimp turns that to y, or always have y up. */
    return !has_extension(path, (const char *const[]){"obj", "stl", "ply", "off", "3mf", NULL});
}

static uint8_t to_byte(float channel, bool is_linear) {
    const double value = clamp(channel, 0, 1);
    return (uint8_t)lround(255 * (is_linear ? pow(value, 1 / 2.2) : value));
}

/* Textures are not read, and the colour that goes with one is mostly white. */
static Colour colour_of(const char *path, const struct aiMaterial *material, Colour plain) {
    struct aiColor4D colour;
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    if (string_equal(name.data, AI_DEFAULT_MATERIAL_NAME) || name.length == 0 ||
        aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) > 0 ||
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour) != aiReturn_SUCCESS) {
        return plain;
    }
    const bool linear = has_extension(path, (const char *const[]){"gltf", "glb", NULL});
    return (Colour){to_byte(colour.r, linear), to_byte(colour.g, linear),
                    to_byte(colour.b, linear)};
}

static Transform transform_of(const struct aiMatrix4x4 *m) {
    return (Transform){
        {vec3(m->a1, m->b1, m->c1), vec3(m->a2, m->b2, m->c2), vec3(m->a3, m->b3, m->c3)},
        vec3(m->a4, m->b4, m->c4)};
}

/* Half the step between floats at a point's largest coordinate, carried through a transform. */
static double rounding_of(Vec3 point, const Transform *transform) {
    const double largest = fmax(fmax(fabs(point.x), fabs(point.y)), fabs(point.z));
    return ldexp(FLT_EPSILON / 2, ilogb(fmax(largest, FLT_MIN))) *
           vec3_length(transform->columns[AXIS_X]);
}

static void add_part(Walk *walk, const struct aiMesh *part, const Transform *transform) {
    Model *model = walk->model;
    Mesh *mesh = &model->mesh;
    const uint32_t first = (uint32_t)mesh->vertex_count;
    Vec3 farthest = vec3(0, 0, 0);
    for (unsigned index = 0; index < part->mNumVertices; index++) {
        const Vec3 own = vec3_from_floats(&part->mVertices[index].x);
        const Vec3 point = transform_point(transform, own);
        if (!isfinite((float)vec3_length(point))) {
            walk->fault = "a vertex is not a finite number";
            return;
        }
        farthest = vec3_dot(own, own) > vec3_dot(farthest, farthest) ? own : farthest;
        model->anchor = mesh->vertex_count ? model->anchor : point;
        mesh_add_vertex(mesh, vec3_subtract(point, model->anchor));
    }
    for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
        if (face->mNumIndices == 3) {
            const unsigned *corners = face->mIndices;
            mesh_add_triangle(mesh, first + corners[0], first + corners[1], first + corners[2]);
        }
    }
    model->rounding = fmax(model->rounding, rounding_of(farthest, transform));
    mesh_paint(mesh, colour_of(walk->request->path, walk->scene->mMaterials[part->mMaterialIndex],
                               walk->request->plain));
}

static bool is_excluded(const Walk *walk, const char *name) {
    bool excluded = false;
    for (size_t index = 0; index < walk->request->excluded_count; index++) {
        if (part_is_named(name, walk->request->excluded[index])) {
            excluded = walk->matched[index] = true;
        }
    }
    return excluded;
}

static void list_part(Walk *walk, const char *name) {
    const bool is_made_up = !*name || *name == '$' || *name == '<' || strstr(name, "MappedItem");
    if (!is_made_up && walk->listed++ <= MOST_PARTS_LISTED) {
        name = walk->listed > MOST_PARTS_LISTED ? "..." : name;
        text_append(&walk->parts, "%s%.*s", walk->listed > 1 ? ", " : "", part_name_length(name),
                    name);
    }
}

/* What is excluded takes its children with it, but a site leaves the buildings that stand on it. */
static void add_node(Walk *walk, const struct aiNode *node, const Transform *outer, bool dropped,
                     int depth) {
    if (depth > DEEPEST_NODE) {
        walk->fault = "its parts nest too deeply";
        return;
    }
    const char *name = node->mName.data;
    const Transform own = transform_of(&node->mTransformation);
    const Transform placed = transform_compose(outer, &own);
    dropped = is_excluded(walk, name) || (dropped && !part_is_named(name, "IfcBuilding"));
    list_part(walk, name);
    walk->model->rounding = fmax(walk->model->rounding, rounding_of(own.offset, outer));
    for (unsigned index = 0; index < node->mNumMeshes; index++) {
        const struct aiMesh *part = walk->scene->mMeshes[node->mMeshes[index]];
        const bool has_faces = part->mPrimitiveTypes & aiPrimitiveType_TRIANGLE;
        if (!is_excluded(walk, part->mName.data) && !dropped && has_faces) {
            add_part(walk, part, &placed);
            walk->model->has_site = walk->model->has_site || part_is_named(name, "IfcSite");
        }
    }
    for (unsigned index = 0; index < node->mNumChildren; index++) {
        add_node(walk, node->mChildren[index], &placed, dropped, depth + 1);
    }
}

/* A few nodes can place a part millions of times. */
static size_t count_faces(const struct aiScene *scene, const struct aiNode *node, int depth) {
    size_t count = 0;
    for (unsigned index = 0; index < node->mNumMeshes; index++) {
        count += scene->mMeshes[node->mMeshes[index]]->mNumFaces;
    }
    for (unsigned index = 0; depth < DEEPEST_NODE && index < node->mNumChildren; index++) {
        count += count_faces(scene, node->mChildren[index], depth + 1);
    }
    return count;
}

static flurry_status add_scene(Walk *walk, flurry_error *error) {
    const ModelRequest *request = walk->request;
    const Transform identity = transform_identity();
    TRY(mesh_file_check_count(request->path, count_faces(walk->scene, walk->scene->mRootNode, 0),
                              error));
    add_node(walk, walk->scene->mRootNode, &identity, false, 0);
    if (walk->fault) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s: %s", request->path, walk->fault);
    }
    if (walk->model->mesh.failed) {
        return FAIL_MEMORY(error);
    }
    for (size_t index = 0; index < request->excluded_count; index++) {
        if (!walk->matched[index]) {
            return FAIL(error, FLURRY_BAD_INPUT, "%s: exclude: no part is named \"%s\"; it has %s",
                        request->path, request->excluded[index],
                        walk->listed ? text_string(&walk->parts) : "no named parts");
        }
    }
    return walk->model->mesh.triangle_count
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT, "%s: the file holds no triangles%s", request->path,
                      request->excluded_count ? " but those that are excluded" : "");
}

static flurry_status import(const char *path, const struct aiScene **scene, flurry_error *error) {
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
    Text decoded = {0};
    const flurry_status status = mesh_file_check(path, &decoded, error);
    if (!status) {
        *scene = decoded.length ? aiImportFileFromMemory(decoded.data, (unsigned)decoded.length,
                                                         steps, path_extension(path))
                                : aiImportFile(path, steps);
    }
    text_free(&decoded);
    return status || *scene
               ? status
               : FAIL(error, FLURRY_BAD_INPUT,
                      "%s: cannot be read as a mesh (OBJ, STL, PLY, glTF, IFC and others are): %s",
                      path, aiGetErrorString());
}

flurry_status model_read(const ModelRequest *request, Model *model, flurry_error *error) {
    *model = (Model){0};
    const struct aiScene *scene = NULL;
    TRY(import(request->path, &scene, error));
    Walk walk = {.request = request,
                 .scene = scene,
                 .model = model,
                 .matched = array_new(request->excluded_count, sizeof(bool))};
    const flurry_status status = walk.matched ? add_scene(&walk, error) : FAIL_MEMORY(error);
    free(walk.matched);
    text_free(&walk.parts);
    aiReleaseImport(scene);
    return status;
}
