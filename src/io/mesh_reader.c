#include "io/mesh_reader.h"

#include "base/file.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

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

static bool add_part(const struct aiMesh *part, const Transform *transform, Mesh *mesh) {
    const uint32_t first = (uint32_t)mesh->vertex_count;
    for (unsigned index = 0; index < part->mNumVertices; index++) {
        const struct aiVector3D *vertex = &part->mVertices[index];
        const Vec3 point = transform_point(transform, vec3(vertex->x, vertex->y, vertex->z));
        if (!isfinite((float)vec3_length(point))) {
            return false;
        }
        mesh_add_vertex(mesh, point);
    }
    for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
        if (face->mNumIndices == 3) {
            const unsigned *corners = face->mIndices;
            mesh_add_triangle(mesh, first + corners[0], first + corners[1], first + corners[2]);
        }
    }
    return true;
}

static flurry_status add_parts(const char *path, const struct aiScene *model,
                               const Transform *transform, Colour plain, Mesh *mesh,
                               flurry_error *error) {
    const size_t before = mesh->triangle_count;
    for (unsigned index = 0; index < model->mNumMeshes; index++) {
        const struct aiMesh *part = model->mMeshes[index];
        if (!add_part(part, transform, mesh)) {
            return FAIL(error, FLURRY_BAD_INPUT, "%s: a vertex is not a finite number", path);
        }
        mesh_paint(mesh, colour_of(path, model->mMaterials[part->mMaterialIndex], plain));
    }
    if (mesh->failed) {
        return FAIL_MEMORY(error);
    }
    return mesh->triangle_count > before
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT, "%s: the file holds no triangles", path);
}

flurry_status mesh_read(const char *path, const Transform *transform, Colour plain, Mesh *mesh,
                        flurry_error *error) {
    TRY(file_check_readable(path, error));
    const struct aiScene *model =
        aiImportFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                               aiProcess_PreTransformVertices);
    if (!model) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: cannot be read as a mesh (OBJ, STL, PLY, glTF, IFC and others are): %s",
                    path, aiGetErrorString());
    }
    const flurry_status status = add_parts(path, model, transform, plain, mesh, error);
    aiReleaseImport(model);
    return status;
}
