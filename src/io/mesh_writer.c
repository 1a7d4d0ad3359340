#include "io/mesh_writer.h"

#include "base/array.h"
#include "base/base64.h"
#include "base/file.h"

#include <string.h>

/* Within this many metres of zero, floats are finer than a millimetre. */
static const double nearby = 4096;

typedef struct Export {
    const Mesh *mesh;
    Transform to_file;
    Vec3 origin;
} Export;

Vec3 mesh_stated_origin(const Transform *to_world) {
    return vec3_length(to_world->offset) < nearby ? vec3(0, 0, 0) : to_world->offset;
}

/* Rounded to floats, as the file will have it. */
static Vec3 position_of(const Export *export, size_t vertex) {
    float position[AXIS_COUNT];
    vec3_to_floats(
        transform_point(&export->to_file, vec3_from_floats(export->mesh->positions[vertex])),
        position);
    return vec3_from_floats(position);
}

static Vec3 normal_of(const Export *export, size_t vertex) {
    return transform_direction(&export->to_file, vec3_from_floats(export->mesh->normals[vertex]));
}

static void append_word(Text *file, uint32_t word) {
    const uint8_t bytes[] = {word & 0xff, word >> 8 & 0xff, word >> 16 & 0xff, word >> 24};
    text_append_bytes(file, bytes, sizeof bytes);
}

static void append_vector(Text *file, Vec3 vector) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const float value = (float)vector.at[axis];
        uint32_t word;
        memcpy(&word, &value, sizeof word);
        append_word(file, word);
    }
}

static void append_vertices(Text *file, const Export *export) {
    for (size_t vertex = 0; vertex < export->mesh->vertex_count; vertex++) {
        append_vector(file, position_of(export, vertex));
        append_vector(file, normal_of(export, vertex));
    }
}

static void append_triangles(Text *file, const Mesh *mesh, const char *before_each) {
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        text_append_bytes(file, before_each, strlen(before_each));
        for (int corner = 0; corner < 3; corner++) {
            append_word(file, mesh->triangles[triangle][corner]);
        }
    }
}

static void append_origin(Text *file, const char *before, Vec3 origin) {
    text_append(file, "%sorigin %.15g %.15g %.15g\n", before, origin.x, origin.y, origin.z);
}

static void append_ply(Text *file, const Export *export) {
    append_origin(file, "ply\nformat binary_little_endian 1.0\ncomment ", export->origin);
    text_append(file,
                "element vertex %zu\nproperty float x\nproperty float y\nproperty float z\n"
                "property float nx\nproperty float ny\nproperty float nz\n"
                "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
                export->mesh->vertex_count, export->mesh->triangle_count);
    append_vertices(file, export);
    append_triangles(file, export->mesh, "\3");
}

static void append_stl(Text *file, const Export *export) {
    enum { HEADER_BYTES = 80 };
    const Mesh *mesh = export->mesh;
    append_origin(file, "", export->origin);
    text_append(file, "%*s", HEADER_BYTES - (int)file->length, "");
    append_word(file, (uint32_t)mesh->triangle_count);
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const Vec3 a = position_of(export, mesh->triangles[triangle][0]);
        const Vec3 b = position_of(export, mesh->triangles[triangle][1]);
        const Vec3 c = position_of(export, mesh->triangles[triangle][2]);
        append_vector(file, vec3_unit(vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a))));
        append_vector(file, a);
        append_vector(file, b);
        append_vector(file, c);
        text_append_bytes(file, "\0", 2);
    }
}

static void append_obj(Text *file, const Export *export) {
    const Mesh *mesh = export->mesh;
    append_origin(file, "# ", export->origin);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const Vec3 at = position_of(export, vertex);
        const Vec3 normal = normal_of(export, vertex);
        text_append(file, "v %.8g %.8g %.8g\nvn %.4f %.4f %.4f\n", at.x, at.y, at.z, normal.x,
                    normal.y, normal.z);
    }
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *at = mesh->triangles[triangle];
        text_append(file, "f %u//%u %u//%u %u//%u\n", at[0] + 1, at[0] + 1, at[1] + 1, at[1] + 1,
                    at[2] + 1, at[2] + 1);
    }
}

/* The members that describe the buffer: the vertices, and then the triangles. */
static void append_gltf_mesh(Text *json, const Export *export) {
    enum { VERTEX_BYTES = 24, TRIANGLE_BYTES = 12 };
    const size_t vertices = export->mesh->vertex_count;
    const size_t triangles = export->mesh->triangle_count;
    Bounds box = bounds_empty();
    for (size_t vertex = 0; vertex < vertices; vertex++) {
        bounds_hold(&box, position_of(export, vertex));
    }
    text_append(
        json,
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"NORMAL\":1},"
        "\"indices\":2,\"material\":0}]}],"
        "\"materials\":[{\"name\":\"snow\",\"pbrMetallicRoughness\":{\"metallicFactor\":0}}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":%zu,"
        "\"min\":[%.17g,%.17g,%.17g],\"max\":[%.17g,%.17g,%.17g]},"
        "{\"bufferView\":0,\"byteOffset\":12,\"componentType\":5126,\"type\":\"VEC3\","
        "\"count\":%zu},"
        "{\"bufferView\":1,\"componentType\":5125,\"type\":\"SCALAR\",\"count\":%zu}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":%d,\"target\":34962},"
        "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":34963}],",
        vertices, box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z, vertices,
        3 * triangles, vertices * VERTEX_BYTES, VERTEX_BYTES, vertices * VERTEX_BYTES,
        triangles * TRIANGLE_BYTES);
}

/* The format allows no empty mesh, so with no triangles there is only a node, and no buffer. */
static void make_gltf(Text *json, Text *buffer, const Export *z_up, bool embeds_buffer) {
    const Transform upright = transform_from_pose(vec3(0, 0, 0), vec3(-90, 0, 0), vec3(1, 1, 1));
    const Export export = {z_up->mesh, transform_compose(&upright, &z_up->to_file), z_up->origin};
    const bool has_mesh = export.mesh->triangle_count > 0;
    text_append(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Flurry\"},");
    if (has_mesh) {
        append_vertices(buffer, &export);
        append_triangles(buffer, export.mesh, "");
        append_gltf_mesh(json, &export);
        text_append(json, "\"buffers\":[{\"byteLength\":%zu", buffer->length);
        if (embeds_buffer) {
            text_append(json, ",\"uri\":\"data:application/octet-stream;base64,");
            base64_append(json, buffer);
        }
        text_append(json, "%s}],", embeds_buffer ? "\"" : "");
    }
    text_append(json,
                "\"nodes\":[{\"name\":\"snow\",%s\"extras\":{\"origin\":[%.15g,%.15g,%.15g]}}],"
                "\"scenes\":[{\"nodes\":[0]}],\"scene\":0}",
                has_mesh ? "\"mesh\":0," : "", export.origin.x, export.origin.y, export.origin.z);
}

static void append_gltf(Text *file, const Export *export) {
    Text buffer = {0};
    make_gltf(file, &buffer, export, true);
    text_free(&buffer);
}

static void append_chunk(Text *file, const char type[4], const Text *chunk) {
    if (chunk->length > 0) {
        append_word(file, (uint32_t)chunk->length);
        text_append_bytes(file, type, 4);
        text_append_bytes(file, chunk->data, chunk->length);
    }
    file->failed = file->failed || chunk->failed;
}

static void append_glb(Text *file, const Export *export) {
    enum { VERSION = 2, HEADER_BYTES = 12 };
    Text json = {0};
    Text buffer = {0};
    Text chunks = {0};
    make_gltf(&json, &buffer, export, false);
    text_append(&json, "%*s", (int)(round_up(json.length, 4) - json.length), "");
    append_chunk(&chunks, "JSON", &json);
    append_chunk(&chunks, "BIN", &buffer);
    text_append(file, "glTF");
    append_word(file, VERSION);
    append_word(file, (uint32_t)(HEADER_BYTES + chunks.length));
    text_append_bytes(file, chunks.data, chunks.length);
    file->failed = file->failed || chunks.failed;
    text_free(&chunks);
    text_free(&buffer);
    text_free(&json);
}

static const struct {
    const char *extension;
    void (*append)(Text *file, const Export *export);
} formats[] = {{"ply", append_ply},
               {"stl", append_stl},
               {"obj", append_obj},
               {"gltf", append_gltf},
               {"glb", append_glb}};

flurry_status mesh_write(const char *path, const Mesh *mesh, const Transform *to_world,
                         flurry_error *error) {
    Export export = {mesh, *to_world, mesh_stated_origin(to_world)};
    export.to_file.offset = vec3_subtract(to_world->offset, export.origin);
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        if (string_equal_any_case(path_extension(path), formats[index].extension)) {
            Text file = {0};
            formats[index].append(&file, &export);
            const flurry_status status = file_write(path, &file, error);
            text_free(&file);
            return status;
        }
    }
    return FAIL(error, FLURRY_BAD_INPUT,
                "%s: a mesh's name must end in .ply, .stl, .obj, .gltf or .glb", path);
}
